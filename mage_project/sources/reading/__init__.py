"""From files to typed rows on disk, with every row counted."""

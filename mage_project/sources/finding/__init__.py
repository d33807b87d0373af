"""From what the user asked for to files on this machine."""

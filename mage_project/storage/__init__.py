"""Where sources are kept: downloads, the lake, PostgreSQL and Google Cloud Storage."""

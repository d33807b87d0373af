"""Readers of file formats. They know no dataset's tables and no database."""

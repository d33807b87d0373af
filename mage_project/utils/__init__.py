"""Readers and parsers that know no dataset's tables and no database."""

"""Readers of the formats that have types of their own, and of folders of part files."""

"""Loader blocks: each finds or downloads one dataset's files."""

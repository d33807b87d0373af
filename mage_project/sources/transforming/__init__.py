"""Passes a source's rows through the user's blocks."""

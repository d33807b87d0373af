"""Brings what an earlier release stored to today's format. Any step can be killed and repeated."""

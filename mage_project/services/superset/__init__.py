"""Installs and runs Superset."""

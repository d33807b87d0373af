"""Runs the private PostgreSQL, and finds the warehouse in use."""

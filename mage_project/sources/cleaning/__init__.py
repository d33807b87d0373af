"""Keeps WAYHOUSE_HOME from growing without end."""

"""Wayhouse: a city's traffic and air data in a PostgreSQL warehouse."""

"""Runs Mage: its executor, its server and the user's project."""

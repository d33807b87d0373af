"""The programs that Wayhouse starts and stops."""

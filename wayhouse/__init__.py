"""The names that a user's code may rely on from one release to the next."""

"""A source's life, for any dataset: it is found, read, transformed, stored and removed."""

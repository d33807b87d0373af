"""Transformer blocks: for each dataset one that parses its files, and one over its rows."""

"""Transformer blocks: each parses one dataset's files into Parquet."""

"""Keeps sources in the warehouse, the lake and the bucket, and the marts in step with them."""

"""Passages by the type of vehicle."""

import polars as pl

rows: pl.LazyFrame | None = globals()["df_1"]
vehicle_type, passages = [], []
if rows is not None:
    counts = rows.group_by("vehicle_type").len().sort("len", descending=True).collect()
    vehicle_type, passages = counts["vehicle_type"].to_list(), counts["len"].to_list()

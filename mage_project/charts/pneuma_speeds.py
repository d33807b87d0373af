"""Speeds in km/h, taken about once a second."""

import polars as pl

points: pl.LazyFrame | None = globals()["df_1"]
speed_kmh = []
if points is not None:
    each_second = points.filter(pl.col("time_s") % 1 < 0.03).select("speed_kmh")
    speed_kmh = each_second.collect().to_series().to_list()

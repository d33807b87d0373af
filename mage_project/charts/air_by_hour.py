"""The daily rhythm of the first indicator, by the hour in UTC."""

import polars as pl

readings: pl.LazyFrame | None = globals()["df_1"]
hour, mean = [], []
if readings is not None:
    first = readings.filter(
        pl.col("indicator") == pl.col("indicator").first(), ~pl.col("is_missing")
    )
    label = pl.format("{} {}", "indicator", pl.col("measured_at").dt.to_string("%H:00"))
    means = first.group_by(hour=label).agg(pl.col("value").mean().round(2)).sort("hour").collect()
    hour, mean = means["hour"].to_list(), means["value"].to_list()

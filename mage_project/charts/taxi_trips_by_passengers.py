"""Trips by the count of passengers, which only yellow and green taxis record."""

import polars as pl

rows: pl.LazyFrame | None = globals()["df_1"]
passengers, trips = [], []
if rows is not None and "passenger_count" in rows.collect_schema():
    counts = (
        rows.group_by("passenger_count").len().sort("passenger_count").collect(engine="streaming")
    )
    passengers = counts["passenger_count"].cast(pl.String).fill_null("not recorded").to_list()
    trips = counts["len"].to_list()

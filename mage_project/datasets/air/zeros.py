"""Tells the zeros that the service sends for missing values from zeros that were measured."""

import polars as pl

# A run of this many zeros is a gap. Ozone and CO never truly read zero; SO2 and PM2.5 often do.
SHORTEST_GAP_HOURS = {"O3": 1, "CO": 1, "NO2": 3, "PM10": 3, "WS10": 3, "WD10": 3, "TEMP": 6}
USUAL_SHORTEST_GAP_HOURS = 12
_ZERO_FOR_DAYS = ["RAIN", "RAD", "UV-A", "UV-B"]
_SERIES_THAT_SHOW_AN_OUTAGE = 3


def flag_missing(readings: pl.DataFrame) -> pl.DataFrame:
    """Adds is_missing. Each series must be in order of time."""
    series, hour = ("station_id", "indicator"), ("station_id", "measured_at")
    # "-0" is a small negative reading, rounded.
    is_zero = (pl.col("value") == 0) & (1 / pl.col("value") > 0)
    shortest_gap = pl.col("indicator").replace_strict(
        SHORTEST_GAP_HOURS, default=USUAL_SHORTEST_GAP_HOURS
    )
    is_long_run = (pl.len().over(*series, "run") >= shortest_gap) & ~pl.col("indicator").is_in(
        _ZERO_FOR_DAYS
    )
    is_outage = (is_zero.all() & (pl.len() >= _SERIES_THAT_SHOW_AN_OUTAGE)).over(hour)
    with_runs = readings.with_columns(run=is_zero.rle_id().over(series))
    return with_runs.with_columns(is_missing=is_zero & (is_long_run | is_outage)).drop("run")

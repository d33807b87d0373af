from datetime import UTC, datetime

import polars as pl

from wayhouse.blocks import Refused

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer

# The service sends 0 for a missing value. A run of this many zeros is taken for a gap.
SHORTEST_GAP_HOURS = {"O3": 1, "CO": 1, "NO2": 3, "PM10": 3, "WS10": 3, "WD10": 3, "TEMP": 6}
USUAL_SHORTEST_GAP_HOURS = 12
TRULY_ZERO_FOR_DAYS = ["RAIN", "RAD", "UV-A", "UV-B"]
SERIES_THAT_SHOW_AN_OUTAGE = 3

IS_ZERO = (pl.col("value") == 0) & (1 / pl.col("value") > 0)  # -0 is a rounded reading


@transformer
def transform_air(readings: pl.LazyFrame) -> pl.LazyFrame:
    """Gets all readings of one source, and returns those to store."""
    if is_from_the_service(readings):  # saved CSV files leave a missing value empty
        readings = readings.pipe(flag_gaps).pipe(drop_future_hours).pipe(refuse_if_all_missing)
    return readings


def is_from_the_service(readings: pl.LazyFrame) -> bool:
    return bool(readings.select(pl.col("indicator_id").count()).collect().item())


def flag_gaps(readings: pl.LazyFrame) -> pl.LazyFrame:
    """Sets is_missing for long runs of zeros, and for hours in which all of a station is zero."""
    series, indicator = ("station_id", "indicator"), pl.col("indicator")
    shortest = indicator.replace_strict(SHORTEST_GAP_HOURS, default=USUAL_SHORTEST_GAP_HOURS)
    is_long = (pl.len().over(*series, "run") >= shortest) & ~indicator.is_in(TRULY_ZERO_FOR_DAYS)
    is_outage = IS_ZERO.all() & (pl.len() >= SERIES_THAT_SHOW_AN_OUTAGE)
    return (
        readings.with_columns(run=IS_ZERO.rle_id().over(series))
        .with_columns(is_missing=IS_ZERO & (is_long | is_outage.over("station_id", "measured_at")))
        .drop("run")
    )


def drop_future_hours(readings: pl.LazyFrame) -> pl.LazyFrame:
    """The service fills the rest of the month with zeros."""
    return readings.filter(pl.col("measured_at") <= datetime.now(UTC))


def refuse_if_all_missing(readings: pl.LazyFrame) -> pl.LazyFrame:
    """So that an outage of the service cannot replace a stored month."""
    if readings.select(pl.col("is_missing").all()).collect().item():
        raise Refused("the service sent only zeros, which stand for missing values")
    return readings


@test
def each_reading_has_a_time(readings: pl.LazyFrame) -> None:
    """The marts find a reading's day by it."""
    if "measured_at" in readings.collect_schema():  # a result for a table of your own may have none
        untimed = readings.select(pl.col("measured_at").null_count()).collect().item()
        assert not untimed, f"{untimed:,} readings have no time."

"""Replies of the JSON service, whose labels are wrong in summer."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

import polars as pl

from mage_project.datasets import Batch
from mage_project.datasets.air import units
from mage_project.datasets.air.indicators import name_of_id
from mage_project.datasets.air.tables import READINGS, TIME_ZONE
from mage_project.utils.errors import Refused
from mage_project.utils.readers.records import convert_records
from mage_project.utils.readers.rows import LINE

_KEYS = {"measured": pl.Datetime("us"), "station": pl.Int32(), "indicator": pl.Int32()}
_SERIES = ("station", "indicator")
_SERVICE_CLOCK = timedelta(hours=2)


def parse(document: Any) -> Batch:
    match document:
        case []:
            raise Refused("the service's reply has no readings")
        case [{"measured": _, "station": _, "indicator": _}, *_]:
            pass
        case _:
            raise Refused("it is JSON, but neither a reply nor a catalogue of the air service")
    # A row with an unreadable value still holds its place in its series.
    places = convert_records(document, dict, _KEYS, required=_SERIES).frame
    rows = convert_records(document, dict, {**_KEYS, "value": pl.Float64()}, required=[*_KEYS])
    if rows.frame.is_empty():
        return Batch({READINGS: pl.DataFrame()}, rows.read, rows.rejects)

    names = {number: name_of_id(number) for number in rows.frame["indicator"].unique()}
    readings = rows.frame.join(_with_instants(places), LINE, maintain_order="left").select(
        "measured_at",
        "value",
        station_id="station",
        indicator_id="indicator",
        indicator=pl.col("indicator").replace_strict(names),
        is_missing=False,
    )
    readings = readings.drop_nulls("value")  # as in a saved file, an empty hour is no reading
    empty = rows.frame.height - readings.height
    readings = units.with_units(readings, units.IN_REPLIES)
    return Batch({READINGS: readings}, rows.read - empty, rows.rejects)


def _with_instants(places: pl.DataFrame) -> pl.DataFrame:
    """Each series runs hour by hour from midnight, so position gives the instant.

    That midnight is on the service's clock, UTC+2 all year, or on Tallinn's if it has been mended.
    The labels serve to find the first day, and to prove the reading.
    """
    places = places.with_columns(
        hour=pl.int_range(pl.len()).over(_SERIES),
        series=pl.col(LINE).first().over(_SERIES).rank("dense").cast(pl.Int64) - 1,
    )
    lengths = places.group_by(_SERIES).len()["len"]
    midnight = datetime.combine(places["measured"].drop_nulls()[0].date(), time())
    in_tallinn = pl.lit(midnight).dt.replace_time_zone(TIME_ZONE, non_existent="null")
    on_service_clock = pl.lit(midnight.replace(tzinfo=UTC)) - _SERVICE_CLOCK
    for start in (on_service_clock, in_tallinn.dt.convert_time_zone("UTC")):
        timed = places.with_columns(measured_at=start + pl.duration(hours="hour"))
        has_whole_days = lengths.n_unique() == 1 and lengths[0] % 24 == 0
        if _labels_fit(timed, late_by=pl.lit(0)) or (
            has_whole_days and _labels_fit(timed, late_by=pl.col("series"))
        ):
            return timed.select(LINE, "measured_at")
    raise Refused(
        "its times cannot be trusted: the labels neither run hour by hour from midnight, "
        "nor are late in the way that the service's are in summer"
    )


def _labels_fit(timed: pl.DataFrame, late_by: pl.Expr) -> bool:
    """In summer time series k, from 0, is labelled k hours late, and erratically at its ends."""

    def local(hours_later: pl.Expr | int) -> pl.Expr:
        later = pl.col("measured_at") + pl.duration(hours=hours_later)
        return later.dt.convert_time_zone(TIME_ZONE)

    def is_summer(hours_later: pl.Expr | int) -> pl.Expr:
        return local(hours_later).dt.dst_offset() > timedelta()

    expected = local(pl.when(is_summer(0)).then(late_by).otherwise(0)).dt.replace_time_zone(None)
    is_at_a_change = is_summer(0) & ~(is_summer(-1) & is_summer(late_by))
    fits = (pl.col("measured") == expected) | is_at_a_change
    return bool(timed.select(fits.all()).item())

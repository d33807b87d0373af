"""The retired CSV export: a line for each hour on Tallinn's clock, a column for each indicator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import polars as pl

from mage_project.datasets import Batch, Delivery
from mage_project.datasets.air import indicators
from mage_project.datasets.air.tables import READINGS, TIME_ZONE
from mage_project.utils.errors import Refused
from mage_project.utils.readers import headers
from mage_project.utils.readers.rows import LINE, PROBLEM, Rows, split_off_problems
from mage_project.utils.readers.tabular import open_tabular
from mage_project.utils.readers.tabular_file import TabularFile
from mage_project.utils.values import dates
from mage_project.utils.values.conversion import convert, convert_frame
from mage_project.utils.values.notation import Hints, Notation

_TIME_NAMES = ("Kuupäev", "Kuupaev", "date", "datetime", "timestamp", "time", "measured")
_TIME_KEYS = [headers.key(name) for name in _TIME_NAMES]


def parse(delivery: Delivery) -> Iterator[Batch]:
    header = headers.header_with([*_TIME_NAMES, *indicators.NAMES], "air readings", at_least=2)
    file = open_tabular(delivery.path, header, delivery.options.reading, _hints(delivery.stem))
    times = [name for name in file.names if headers.key(name) in _TIME_KEYS]
    columns = {
        name: indicators.name_of_header(name)
        for name in file.names
        if name not in times and not headers.is_index(name)
    }
    if not times or not set(columns.values()) & set(indicators.NAMES):
        raise Refused(
            "it is not air readings, which have a Kuupäev column and one for each indicator"
        )
    station = _station(delivery)
    for rows in file.read(dict.fromkeys(file.names)):
        remarks = [
            name
            for name, indicator in columns.items()
            if indicator not in indicators.NAMES and _is_words(rows.frame[name], file.notation)
        ]
        measured = {name: columns[name] for name in columns if name not in remarks}
        notes = [f"its column {name} holds no numbers, and is left out" for name in remarks]
        yield replace(_readings(rows, times, measured, station, file), notes=notes)


def _hints(stem: str) -> Hints:
    named = re.match(r"air_[0-9]+_(20[0-9]{2})_(1[0-2]|0?[1-9])\b", stem)
    month = date(int(named[1]), int(named[2]), 1) if named else None
    return Hints(month, TIME_ZONE, years_from=1970)


def _is_words(values: pl.Series, notation: Notation) -> bool:
    return values.count() > 0 and convert(values, pl.Float64(), notation).count() == 0


def _station(delivery: Delivery) -> int:
    if match := re.match(r"air_([0-9]{1,6})_[0-9]{4}", delivery.stem):
        return int(match[1])
    if len(delivery.options.stations) != 1:
        raise Refused("its name does not tell the station; give one with --station, such as 8")
    return delivery.options.stations[0]


def _readings(
    rows: Rows, times: list[str], columns: dict[str, str], station: int, file: TabularFile
) -> Batch:
    """An unreadable hour is one reject, and so is an unreadable value in a readable hour."""
    labels = rows.frame.select(pl.concat_str(times, separator=" ")).to_series()
    hours = rows.frame.select(LINE, *columns, measured_at=_instants(labels, file.notation))
    no_time = pl.format("'{}' is not a time on Tallinn's clock", pl.lit(labels).fill_null(""))
    hours, bad_hours = split_off_problems(
        hours.with_columns(pl.when(pl.col("measured_at").is_null()).then(no_time).alias(PROBLEM))
    )
    cells = hours.cast(dict.fromkeys(columns, pl.String)).unpivot(
        index=[LINE, "measured_at"], variable_name="indicator"
    )
    cells = convert_frame(cells, {"value": pl.Float64()}, file.notation).filter(
        pl.col("value").is_not_null() | pl.col(PROBLEM).is_not_null()
    )
    readings, bad_cells = split_off_problems(
        cells.with_columns(pl.concat_str("indicator", PROBLEM, separator=" ").alias(PROBLEM))
    )
    rejects = rows.rejecting(sorted(bad_hours + bad_cells))
    readings = readings.with_columns(
        pl.col("indicator").replace(columns), station_id=station, is_missing=False
    )
    read = cells.height + len(bad_hours) + rows.rejects.height
    return Batch({READINGS: readings}, read, rejects, lines=rows.read)


def _instants(labels: pl.Series, notation: Notation) -> pl.Series:
    """Autumn's repeated hour is there once, and is taken as the first; twice, the order tells."""
    with_offsets = dates.instants(labels.str.strip_chars(), notation)
    if with_offsets.is_not_null().any() and notation.reading.timezone != "ignore":
        return with_offsets
    clock = convert(labels, pl.Datetime("us"), notation)
    if (known := clock.drop_nulls()).is_empty():
        return with_offsets
    is_newest_first = known[0] > known[-1]
    is_earlier = clock.is_last_distinct() if is_newest_first else clock.is_first_distinct()
    which = is_earlier.replace_strict({True: "earliest", False: "latest"}, return_dtype=pl.String)
    local = clock.dt.replace_time_zone(TIME_ZONE, ambiguous=which, non_existent="null")
    return local.dt.convert_time_zone("UTC")

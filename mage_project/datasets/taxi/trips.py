"""Reads a month of trips in any of the layouts that it has been published in."""

import re
from collections.abc import Iterator

import polars as pl

from mage_project.datasets import Batch, Delivery, match_columns, spellings
from mage_project.datasets.taxi.tables import OTHER_FIELDS, PICKUP_AT, TRIPS
from mage_project.utils.errors import Refused
from mage_project.utils.readers import headers
from mage_project.utils.readers.rows import null_where
from mage_project.utils.readers.tabular import open_tabular
from mage_project.utils.values.conversion import NO_VALUE, Notation, convert

# In this order: fhvhv has fhv's column too.
_TELLTALE_COLUMNS = {
    "fhvhv": ("hvfhs_license_num", "licence"),
    "fhv": ("dispatching_base_num", "dispatching_base_number", "dispatching_base"),
    "green": ("lpep_pickup_datetime", "ehail_fee", "trip_type"),
    "yellow": ("tpep_pickup_datetime", "trip_pickup_datetime", "vendor_name", "surcharge"),
}

# Before 2015 these columns hold words, which are kept as spelled in a column of their own.
_WORD_COLUMNS = {"vendor_id": "vendor_text", "payment_type": "payment_text"}


def parse(delivery: Delivery) -> Iterator[Batch]:
    file = open_tabular(delivery.path, headers.header_with(spellings(PICKUP_AT), "taxi trips"))
    # Required, or a spreadsheet's line of totals would pass for one very dear trip.
    if not (pickup := match_columns([PICKUP_AT], file.names)):
        raise Refused("it is not taxi trips: it has no column of pickup times")
    table = TRIPS[_service(file.names, delivery)]
    known = match_columns([c for c in table.columns if c != OTHER_FIELDS], file.names)
    unknown = [name for name in file.names if name not in known and not headers.is_index(name)]
    may_be_words = {
        name
        for name, c in known.items()
        if c.name in _WORD_COLUMNS and file.schema[name] == pl.String
    }
    types = {name: None if name in may_be_words else c.dtype for name, c in known.items()}

    for rows in file.read(types | dict.fromkeys(unknown), required=pickup):
        trips = pl.DataFrame({column.name: rows.frame[name] for name, column in known.items()})
        for name in may_be_words:
            trips = trips.with_columns(_numbers_and_words(trips[known[name].name], file.notation))
        filled = [name for name in unknown if rows.frame[name].is_not_null().any()]
        if filled:
            trips = trips.with_columns(_as_json(rows.frame[filled]).alias(OTHER_FIELDS.name))
        notes = [f"its column {name} is new, and is kept in other_fields" for name in filled]
        yield Batch(
            {table: trips}, rows.read, rows.rejects, tallies=_passengers(trips), notes=notes
        )


def _service(names: list[str], delivery: Delivery) -> str:
    keys = set(map(headers.key, names))
    by_columns = next(
        (
            name
            for name, telltale in _TELLTALE_COLUMNS.items()
            if keys & {*map(headers.key, telltale)}
        ),
        None,
    )
    by_name = re.match(rf"({'|'.join(TRIPS)})_tripdata", delivery.stem)
    if by_columns and by_name and by_columns != by_name[1]:
        raise Refused(f"its name says {by_name[1]} trips, but it has the columns of {by_columns}")
    asked = delivery.options.services
    service = by_columns or (by_name and by_name[1]) or (asked[0] if len(asked) == 1 else None)
    if not service:
        raise Refused("neither its name nor its columns tell the service; give one with --service")
    return service


def _numbers_and_words(codes: pl.Series, notation: Notation) -> list[pl.Series]:
    numbers = convert(codes, pl.Int16(), notation)
    if numbers.null_count() == codes.null_count():
        return [numbers]
    text = codes.str.strip_chars()
    is_unknown_payment = (text == "NA") & (codes.name == "payment_type")
    is_word = numbers.is_null() & (~text.is_in(NO_VALUE) | is_unknown_payment)
    return [numbers, null_where(~is_word, text).alias(_WORD_COLUMNS[codes.name])]


def _as_json(columns: pl.DataFrame) -> pl.Series:
    plain = columns.with_columns(pl.col(pl.Binary).bin.encode("hex"))
    has_values = pl.any_horizontal(pl.all().is_not_null())
    return plain.select(
        pl.when(has_values).then(pl.struct(pl.all()).struct.json_encode())
    ).to_series()


def _passengers(trips: pl.DataFrame) -> dict[str, int]:
    if "passenger_count" not in trips:
        return {"with unknown passengers": trips.height}
    counts = trips["passenger_count"]
    zero, unknown = int((counts == 0).sum()), counts.null_count()
    return {
        "with zero passengers": zero,
        "with some passengers": trips.height - zero - unknown,
        "with unknown passengers": unknown,
    }

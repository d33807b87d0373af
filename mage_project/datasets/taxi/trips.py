"""Reads a month of trips in any of the layouts that it has been published in."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date

import polars as pl

from mage_project.datasets import Batch, Delivery, match_columns, spellings
from mage_project.datasets.taxi.tables import OTHER_FIELDS, PICKUP_AT, TRIPS
from mage_project.utils.errors import Refused
from mage_project.utils.readers import headers
from mage_project.utils.readers.rows import null_where
from mage_project.utils.readers.tabular import open_tabular
from mage_project.utils.values.conversion import convert
from mage_project.utils.values.notation import NO_VALUE, Hints, Notation

# Only a service's own files have these.
_OWN_COLUMNS = {
    "fhvhv": ("hvfhs_license_num", "licence"),
    "fhv": ("dispatching_base_num", "dispatching_base_number", "dispatching_base"),
    "green": ("lpep_pickup_datetime",),
    "yellow": ("tpep_pickup_datetime", "trip_pickup_datetime"),
}
# People also add these to another service's trips, to put both in one table.
_USUAL_COLUMNS = {"green": ("ehail_fee", "trip_type"), "yellow": ("vendor_name", "surcharge")}

# Before 2015 these columns hold words, which are kept as spelled in a column of their own.
_WORD_COLUMNS = {"vendor_id": "vendor_text", "payment_type": "payment_text"}


def parse(delivery: Delivery) -> Iterator[Batch]:
    header = headers.header_with(spellings(PICKUP_AT), "taxi trips")
    file = open_tabular(delivery.path, header, delivery.options.reading, _hints(delivery.stem))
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
            others = _as_json(rows.frame[filled], file.declared)
            trips = trips.with_columns(others.alias(OTHER_FIELDS.name))
        notes = [f"its column {name} is new, and is kept in other_fields" for name in filled]
        yield Batch(
            {table: trips}, rows.read, rows.rejects, tallies=_passengers(trips), notes=notes
        )


def _hints(stem: str) -> Hints:
    named = re.search(r"(?<![0-9])(20[0-9]{2})[-_](0[1-9]|1[0-2])(?![0-9])", stem)
    month = date(int(named[1]), int(named[2]), 1) if named else None
    return Hints(month, "America/New_York", years_from=2000)


def _service(names: list[str], delivery: Delivery) -> str:
    own, usual = (_services_with(names, columns) for columns in (_OWN_COLUMNS, _USUAL_COLUMNS))
    if "fhvhv" in own:
        own.discard("fhv")  # whose column it has too
    shown = own | usual
    if named := re.match(rf"({'|'.join(TRIPS)})_tripdata", delivery.stem):
        if own and named[1] not in own:
            raise Refused(
                f"its name says {named[1]} trips, but it has the columns of {min(own)}; rename it"
            )
        return named[1]
    asked = delivery.options.services
    if len(asked) == 1 and (asked[0] in shown or not own):
        return asked[0]
    if len(shown) == 1:
        return shown.pop()
    doubt = f"it has columns of {' and of '.join(sorted(shown))} trips"
    cause = doubt if shown else "neither its name nor its columns tell the service"
    raise Refused(f"{cause}; give one with --service")


def _services_with(names: list[str], columns: Mapping[str, tuple[str, ...]]) -> set[str]:
    keys = set(map(headers.key, names))
    return {service for service, own in columns.items() if keys & {*map(headers.key, own)}}


def _numbers_and_words(codes: pl.Series, notation: Notation) -> list[pl.Series]:
    numbers = convert(codes, pl.Int16(), notation)
    if numbers.null_count() == codes.null_count():
        return [numbers]
    text = codes.str.strip_chars()
    is_unknown_payment = (text == "NA") & (codes.name == "payment_type")
    is_word = numbers.is_null() & (~text.is_in(NO_VALUE) | is_unknown_payment)
    return [numbers, null_where(~is_word, text).alias(_WORD_COLUMNS[codes.name])]


def _as_json(columns: pl.DataFrame, sql_types: Mapping[str, str]) -> pl.Series:
    def member(values: pl.Series) -> pl.Series:
        # Polars would write the decimal 1.1 as "11.0".
        if sql_types.get(values.name) == "jsonb" or values.dtype.is_decimal():
            return f"{json.dumps(values.name)}:" + values.cast(pl.String).fill_null("null")
        plain = values.bin.encode("hex") if values.dtype == pl.Binary else values
        return plain.to_frame().to_struct().struct.json_encode().str.slice(1).str.head(-1)

    members = pl.concat_str([pl.lit(member(values)) for values in columns], separator=",")
    has_values = pl.any_horizontal(pl.all().is_not_null())
    return columns.select(pl.when(has_values).then("{" + members + "}")).to_series()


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

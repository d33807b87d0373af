"""Turns values as PostgreSQL spells them into Arrow's types."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import pyarrow as pa
import pyarrow.compute as pc

from mage_project.utils.console import say
from mage_project.utils.writers.columns import ResultColumn, Rows

_CAST_TO = {
    "smallint": pa.int16(),
    "integer": pa.int32(),
    "bigint": pa.int64(),
    "real": pa.float32(),
    "double precision": pa.float64(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
}
_MAY_NOT_FIT = ("numeric", "date", "time", "timestamp", "timestamptz", "interval")
_INTERVAL = re.compile(r"(?:(-?\d+) days? ?)?(?:([-+]?)(\d+):(\d+):(\d+)\.?(\d*))?")
_ELEMENT = re.compile(r'"((?:[^"\\]|\\.)*)"|([^,]+)', re.DOTALL)


def as_texts(rows: Rows, columns: Sequence[ResultColumn]) -> pa.RecordBatch:
    values = zip(*rows, strict=True) if rows else [()] * len(columns)
    texts = [pa.array(each, pa.string()) for each in values]
    return pa.record_batch(texts, [column.name for column in columns])


def fitted(column: ResultColumn, texts: pa.Array) -> ResultColumn:
    """Returns the column as it must be to hold these values too.

    A numeric gets more digits. A column becomes text for a value that only PostgreSQL has a
    type for, such as the date `infinity`, an interval of months or an array of arrays.
    """
    try:
        if column.type == "numeric":
            column = _widened(column, _elements(texts).flatten() if column.is_array else texts)
        if column.is_array or column.type in _MAY_NOT_FIT:
            converted(column, texts)
    except (ValueError, OverflowError):
        say(f"{column.name} is given as text, since only PostgreSQL has a type for all its values.")
        return column.as_type("text")
    return column


def converted(column: ResultColumn, texts: pa.Array) -> pa.Array:
    """JSON stays text."""
    if column.is_array:
        lists = _elements(texts)
        values = converted(replace(column, is_array=False), lists.values)
        return pa.ListArray.from_arrays(lists.offsets, values, mask=lists.is_null())
    match column.type:
        case "boolean":
            return pc.equal(texts, "t")
        case "numeric":
            if (digits := column.whole_digits + column.decimals) > 38:
                return texts.cast(pa.decimal256(digits, column.decimals))
            return texts.cast(pa.decimal128(column.precision or 38, column.decimals))
        case "time":
            moments = pc.binary_join_element_wise("1970-01-01", texts, " ")
            return moments.cast(pa.timestamp("us")).cast(pa.time64("us"))
        case "interval":
            return pa.array([t and _duration(t) for t in texts.to_pylist()], pa.duration("us"))
        case "bytea":
            return pa.array([t and bytes.fromhex(t[2:]) for t in texts.to_pylist()], pa.binary())
    return texts.cast(_CAST_TO.get(column.type, pa.string()))


def _widened(column: ResultColumn, texts: pa.Array) -> ResultColumn:
    parts = pc.extract_regex(texts, r"^-?0?(?P<whole>\d*)\.?(?P<decimals>\d*)")
    whole, decimals = (pc.max(pc.binary_length(part)).as_py() or 0 for part in parts.flatten())
    return replace(
        column,
        whole_digits=max(column.whole_digits, whole),
        decimals=max(column.decimals, decimals),
    )


def _duration(text: str) -> timedelta:
    if not (parts := _INTERVAL.fullmatch(text)):
        raise ValueError("months and years have no fixed length")
    days, sign, hours, minutes, seconds, fraction = parts.groups("0")
    clock = timedelta(0, int(seconds), int(fraction.ljust(6, "0")), 0, int(minutes), int(hours))
    return timedelta(int(days)) + (-clock if sign == "-" else clock)


def _elements(texts: pa.Array) -> pa.ListArray:
    return pa.array([text and _split(text) for text in texts.to_pylist()], pa.list_(pa.string()))


def _split(array: str) -> list[str | None]:
    if array.startswith(("{{", "[")):
        raise ValueError("the array is not a plain list")
    return [
        None if bare == "NULL" else bare or re.sub(r"\\(.)", r"\1", quoted)
        for quoted, bare in _ELEMENT.findall(array[1:-1])
    ]

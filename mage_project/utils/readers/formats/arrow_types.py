"""Brings a column of any Arrow type to one that Polars and PostgreSQL hold with its meaning."""

import json
import struct
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from mage_project.utils.values.json_texts import json_text, jsonb_problem, parse_json

_EXTENSION = b"ARROW:extension:name"
_MOST_DIGITS = 38
_TICKS_A_DAY = {"s": 86_400, "ms": 86_400 * 10**3, "us": 86_400 * 10**6, "ns": 86_400 * 10**9}
_DAYS = [(day - date(1970, 1, 1)).days for day in (date.min, date.max)]


@dataclass(frozen=True)
class Decoded:
    values: pa.Array
    sql_type: str = "text"
    """What the values are, if they are strings."""
    problems: dict[int, tuple[str, str]] = field(default_factory=dict)
    """By position: a value that cannot be stored, as text, and why. It is null in `values`."""


def marked_as(column: pa.Field, extension: str) -> pa.Field:
    """Marks a column with a meaning that Arrow's type for it leaves out."""
    return column.with_metadata({_EXTENSION: extension})


def decode(values: pa.Array, column: pa.Field) -> Decoded:
    kind = values.type
    if isinstance(kind, pa.BaseExtensionType):
        details = kind.__arrow_ext_serialize__() if isinstance(kind, pa.ExtensionType) else b""
        return _extension(values.storage, kind.extension_name, details)
    if extension := (column.metadata or {}).get(_EXTENSION):
        details = column.metadata.get(b"ARROW:extension:metadata", b"")
        return _extension(values, extension.decode(), details)
    return _plain(values)


def _extension(values: pa.Array, name: str, details: bytes) -> Decoded:
    match name:
        case "arrow.uuid":
            return _each(values, lambda raw: str(uuid.UUID(bytes=raw)), "uuid")
        case "arrow.json":
            return _each(values, lambda text: _jsonb(parse_json(text)), "jsonb")
        case "arrow.bool8":
            return Decoded(values.cast(pa.bool_()))
        case "parquet.enum":
            return _plain(values.cast(pa.large_string()))
        case "parquet.interval":
            return _each(values, lambda raw: _interval(struct.unpack("<3I", raw), 1000))
        case "pandas.period":
            import pandas as pd

            frequency = json.loads(details)["freq"]
            return _each(values, lambda n: str(pd.Period(ordinal=n, freq=frequency)))
        case "pandas.interval":
            closed = {"closed": json.loads(details)["closed"]}
            return _each(values, lambda ends: _jsonb(ends | closed), "jsonb")
        case "parquet.variant" | "arrow.parquet.variant":
            raise NotImplementedError("it is a Variant; write it as JSON")
    return _plain(values)


def _plain(values: pa.Array) -> Decoded:
    kind, types = values.type, pa.types
    if types.is_dictionary(kind):
        return _plain(values.dictionary_decode())
    if types.is_run_end_encoded(kind):
        return _plain(pc.run_end_decode(values))
    if types.is_interval(kind):
        return _each(values, lambda span: _interval(span, 10**9))
    if types.is_nested(kind):
        values.validate(full=True)
        return _each(values, _jsonb, "jsonb")
    if types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind):
        values.validate(full=True)  # Parquet's reader lets text through that is not UTF-8
    elif types.is_fixed_size_binary(kind):
        values = values.cast(pa.large_binary())
    elif types.is_float16(kind):
        values = values.cast(pa.float32())
    elif types.is_decimal(kind):
        digits, scale = max(kind.precision - min(kind.scale, 0), kind.scale), max(kind.scale, 0)
        if digits > _MOST_DIGITS:
            return _each(values, lambda number: f"{number:f}")
        values = values.cast(pa.decimal128(digits, scale))
    elif types.is_duration(kind) and kind.unit == "s":
        values = values.cast(pa.duration("ms"))
    elif types.is_temporal(kind) and not types.is_duration(kind):
        return _in_range(values)
    return Decoded(values)


def _in_range(values: pa.Array) -> Decoded:
    """Few programs can read a date outside the years 1 to 9999, and Polars panics on some."""
    kind = values.type
    ticks = values.view(pa.int32() if kind.bit_width == 32 else pa.int64())
    largest = 2 ** (kind.bit_width - 1) - 1
    a_day = 1 if kind == pa.date32() else _TICKS_A_DAY[getattr(kind, "unit", "ms")]
    is_clock = pa.types.is_time(kind)
    first, last = (0, 0) if is_clock else _DAYS
    low, high = max(first * a_day, 1 - largest), min((last + 1) * a_day, largest) - 1
    problems = {}
    least, most = pc.min_max(ticks).as_py().values()
    if least is not None and not low <= least <= most <= high:
        is_out = pc.or_(pc.less(ticks, low), pc.greater(ticks, high))
        span = "00:00 to 23:59:59" if is_clock else "the years 1 to 9999"
        for at in pc.indices_nonzero(is_out).to_pylist():
            tick = ticks[at].as_py()
            text = f"{'-' * (tick < 0)}infinity" if abs(tick) >= largest else str(tick)
            text = "24:00:00" if is_clock and tick == a_day else text
            problems[at] = text, f"{text} is outside {span}; --null={text} reads it as no value"
        values = pc.if_else(is_out, None, ticks).view(kind)
    if pa.types.is_timestamp(kind):
        values = values.cast(pa.timestamp("ns" if kind.unit == "ns" else "us", _zone(kind.tz)))
    elif pa.types.is_date64(kind):
        values = values.cast(pa.date32(), safe=False)
    return Decoded(values, problems=problems)


def _zone(name: str | None) -> str | None:
    """A zone that Polars does not know, such as +05:30, becomes UTC. The instants stay."""
    try:
        return name and pl.Series([0], dtype=pl.Datetime).dt.convert_time_zone(name).dtype.time_zone  # type: ignore[attr-defined]
    except pl.exceptions.PolarsError:
        return "UTC"


def _each(values: pa.Array, spell: Callable[[Any], str], sql_type: str = "text") -> Decoded:
    texts: list[str | None] = []
    problems = {}
    for at, scalar in enumerate(values):
        try:
            texts.append(spell(scalar.as_py(maps_as_pydicts="strict")) if scalar.is_valid else None)
        except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
            texts.append(None)
            shown = values.slice(at, 1).to_string(skip_new_lines=True, window=100)[1:-1]
            problems[at] = shown, f"cannot be stored ({error})"
    return Decoded(pa.array(texts, pa.large_string()), sql_type, problems)


def _jsonb(value: Any) -> str:
    if problem := jsonb_problem(text := json_text(value)):
        raise ValueError(f"it {problem}")
    return text


def _interval(span: tuple[int, ...], ticks_a_second: int) -> str:
    months, days, ticks = span
    return f"P{months}M{days}DT{Decimal(ticks) / ticks_a_second:f}S"

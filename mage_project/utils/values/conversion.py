"""Brings columns to their declared types, and names the problem where a value will not go."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import polars as pl

from mage_project.utils.readers.lines import printable, read_blocks
from mage_project.utils.readers.rows import PROBLEM, null_where
from mage_project.utils.values import dates
from mage_project.utils.values.numbers import are_finite, decimal_mark, plain_numbers

Types = Mapping[str, pl.DataType | None]
"""By column name. None keeps a column as the file has it."""

NO_VALUE = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N"]
_SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Notation:
    """How one file spells its numbers and dates."""

    decimal_mark: str | None = None
    day_first: Callable[[], bool | None] = lambda: None
    """A function, because finding out takes a pass over the file and is seldom needed."""

    @classmethod
    def of_text(cls, path: Path, first_values: Iterable[str] = ()) -> Self:
        return cls(
            decimal_mark(first_values),
            cache(lambda: dates.is_day_first(printable(each.data) for each in read_blocks(path))),
        )


def convert_frame(
    frame: pl.DataFrame, types: Types, notation: Notation, required: Collection[str] = ()
) -> pl.DataFrame:
    """Adds PROBLEM, which tells of a row's first unreadable or missing value."""
    columns: list[pl.Series] = []
    problems: list[pl.Expr] = []
    for name, dtype in types.items():
        given = frame[name]
        converted = given if dtype is None else convert(given, dtype, notation)
        columns.append(converted)
        if converted.dtype == pl.String:
            if "\0" in converted.str.join().item():
                has_nul = converted.str.contains("\0", literal=True)
                problems.append(pl.when(has_nul).then(pl.lit(f"{name} holds a NUL byte")))
        elif converted.null_count() > given.null_count():
            problems.append(_unreadable(given, converted))
        if name in required and converted.has_nulls():
            problems.append(pl.when(converted.is_null()).then(pl.lit(f"it has no {name}")))
    problem = pl.coalesce(*problems, pl.lit(None, pl.String))
    return frame.with_columns(*columns, problem.alias(PROBLEM))


def convert(values: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    """Null where there is no value, or none of that type."""
    if values.null_count() == len(values):
        return pl.repeat(None, len(values), dtype=dtype, eager=True).alias(values.name)
    if dtype.is_numeric():
        return _numbers(values, dtype, notation)
    if isinstance(dtype, pl.Datetime):
        return _times(values, dtype, notation)
    if dtype == pl.Date:
        return _times(values, pl.Datetime("us"), notation).dt.date()
    text = _trimmed(values)
    if dtype == pl.Boolean:
        return text.str.to_lowercase().replace_strict({"true": True, "false": False}, default=None)
    return text


def _trimmed(values: pl.Series) -> pl.Series:
    text = values.cast(pl.String).str.strip_chars()
    return null_where(text == "", text)


def _numbers(values: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    if not values.dtype.is_numeric():
        text = values.cast(pl.String)
        values = text.cast(dtype, strict=False)
        if values.null_count() > text.null_count() or notation.decimal_mark == ",":
            text = plain_numbers(_trimmed(text), notation.decimal_mark)
            values = text.cast(dtype, strict=False)
            if dtype.is_integer():  # 1.0 and 1E3 too, as far as a float holds them exactly
                floats = text.cast(pl.Float64, strict=False)
                values = values.fill_null(
                    _numbers(null_where(floats.abs() >= 2**53, floats), dtype, notation)
                )
    elif values.dtype == pl.Float32 or values.dtype.is_decimal():
        values = values.cast(pl.String).cast(pl.Float64)  # so that 7.88 stays 7.88
    numbers = values.cast(dtype, strict=False)
    if not values.dtype.is_float() or (dtype.is_float() and are_finite(numbers)):
        return numbers
    return null_where(~numbers.is_finite() if dtype.is_float() else numbers != values, numbers)


def _times(values: pl.Series, dtype: pl.Datetime, notation: Notation) -> pl.Series:
    if isinstance(values.dtype, pl.Datetime) and values.dtype.time_zone == dtype.time_zone:
        return values.cast(dtype)
    text = _trimmed(values)
    if dtype.time_zone is None:
        return dates.wall_clock_times(text, notation.day_first)
    return dates.instants(text).dt.convert_time_zone(dtype.time_zone)


def _unreadable(given: pl.Series, converted: pl.Series) -> pl.Expr:
    lost = (converted.is_null() & given.is_not_null()).arg_true()
    text = given.gather(lost).cast(pl.String).str.strip_chars()
    shown = pl.lit(text).str.head(_SHOWN_CHARACTERS).str.replace_all("\0", "\\x00", literal=True)
    problem = pl.lit(f"{given.name} '") + shown + pl.lit(f"' is not {_kind(converted.dtype)}")
    problems = pl.select(pl.when(~text.is_in(NO_VALUE)).then(problem)).to_series()
    by_row = pl.repeat(None, len(given), dtype=pl.String, eager=True).scatter(lost, problems)
    return pl.lit(by_row)


def _kind(dtype: pl.DataType) -> str:
    if dtype.is_integer():
        return f"a whole number up to {pl.select(dtype.max()).item():,}"  # type: ignore[attr-defined]
    if isinstance(dtype, pl.Datetime):
        return f"a date and time {'with' if dtype.time_zone else 'without'} a time zone"
    return "a number" if dtype.is_float() else f"a {dtype}".lower()

"""Brings columns to their declared types, and names the problem where a value will not go."""

import re
from collections.abc import Collection, Mapping

import polars as pl

from mage_project.utils.readers.rows import PROBLEM, null_where
from mage_project.utils.values import dates, numbers
from mage_project.utils.values.notation import NO_VALUE, Notation

Types = Mapping[str, pl.DataType | None]
"""By column name. None keeps a column as the file has it."""

_SHOWN_CHARACTERS = 60
_LONGEST_VALUE = 400
_TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0"], False),
}
_KINDS = {
    "date": dates.LIKE_A_DATE,
    "number": numbers.LIKE_A_NUMBER,
    "time": dates.LIKE_A_TIME,
    "boolean": "(?i:true|false)",
}


def kind_of(text: str) -> str | None:
    """Says whether a value looks like a date, a number, a time or a boolean."""
    if len(text) > _LONGEST_VALUE:
        return None
    return next((kind for kind, form in _KINDS.items() if re.fullmatch(form, text)), None)


def convert_frame(
    frame: pl.DataFrame, types: Types, notation: Notation, required: Collection[str] = ()
) -> pl.DataFrame:
    """Adds PROBLEM, which tells of a row's first unreadable or missing value."""
    typed = {name: convert(frame[name], dtype, notation) for name, dtype in types.items() if dtype}
    converted = frame.with_columns(*typed.values())
    schema = converted.schema
    texts = pl.col([name for name in types if schema[name] == pl.String])
    has_nul = converted.select(texts.str.join().str.contains("\0", literal=True))
    with_nul = {found.name for found in has_nul if found.any()}
    problems: list[pl.Expr] = []
    for name in types:
        if name in with_nul:
            rows = pl.col(name).str.contains("\0", literal=True)
            problems.append(pl.when(rows).then(pl.lit(f"{name} holds a NUL byte")))
        elif name in typed and typed[name].null_count() > frame[name].null_count():
            problems.append(unreadable(frame[name], typed[name], _kind(schema[name])))
        if name in required and converted[name].has_nulls():
            problems.append(pl.when(pl.col(name).is_null()).then(pl.lit(f"it has no {name}")))
    return converted.with_columns(pl.coalesce(*problems, pl.lit(None, pl.String)).alias(PROBLEM))


def convert(values: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    """Null where there is no value, or none of that type."""
    if values.null_count() == len(values):
        return pl.repeat(None, len(values), dtype=dtype, eager=True).alias(values.name)
    if isinstance(dtype, pl.Decimal):
        return _decimals(plain_numbers(trimmed(values), notation), dtype)
    if dtype.is_numeric():
        return _numbers(values, dtype, notation)
    if isinstance(dtype, pl.Datetime):
        return _times(values, dtype, notation)
    if dtype == pl.Date:
        return _times(values, pl.Datetime("us"), notation).dt.date()
    text = trimmed(values)
    if dtype == pl.Time:
        return dates.times_of_day(text)
    if dtype == pl.Boolean:
        return text.str.to_lowercase().replace_strict(_TRUTHS, default=None)
    return text


def spelled(values: pl.Series) -> pl.Series:
    """Returns values of any plain type as text, with all their digits."""
    dtype = values.dtype
    if isinstance(dtype, pl.Datetime):
        return values.dt.to_string("%Y-%m-%d %H:%M:%S%.f" + "%:z" * bool(dtype.time_zone))
    if dtype == pl.Time:
        return values.dt.to_string("%H:%M:%S%.f")
    if dtype == pl.Duration:
        return values.dt.to_string("iso")
    if dtype == pl.Binary:
        return ("\\x" + values.bin.encode("hex")).alias(values.name)
    return values.cast(pl.String)


def trimmed(values: pl.Series) -> pl.Series:
    text = spelled(values).str.strip_chars()
    return null_where(text == "", text)


def plain_numbers(text: pl.Series, notation: Notation) -> pl.Series:
    """Respells a column's numbers as Python would write them."""
    if mark := notation.own_mark(text.name):
        return numbers.with_decimal_points(text, mark)
    has_comma = numbers.shows_mark(text, ",")
    doubtful = numbers.could_be_either(text)
    for seen in ".,":
        alike = doubtful & text.str.contains(seen, literal=True)
        if alike.any() and notation.decimal_mark(text.name, text.filter(alike)[0]) == ",":
            has_comma |= alike
    by_point = numbers.with_decimal_points(text, ".")
    if not has_comma.any():
        return by_point
    return numbers.with_decimal_points(text, ",").zip_with(has_comma.fill_null(False), by_point)


def _numbers(values: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    if not values.dtype.is_numeric():
        text = spelled(values)
        values = _simple_numbers(text, dtype, notation)
        if values.null_count() > text.null_count():
            text = plain_numbers(numbers.without_accounting(trimmed(text)), notation)
            values = text.cast(dtype, strict=False)
            if dtype.is_integer():  # 1.0 and 1E3 too, as far as a float holds them exactly
                floats = text.cast(pl.Float64, strict=False)
                values = values.fill_null(
                    _numbers(null_where(floats.abs() >= 2**53, floats), dtype, notation)
                )
    elif values.dtype == pl.Float32 or values.dtype.is_decimal():
        values = values.cast(pl.String).cast(pl.Float64)  # so that 7.88 stays 7.88
    cast = values.cast(dtype, strict=False)
    if not values.dtype.is_float() or (dtype.is_float() and numbers.are_finite(cast)):
        return cast
    return null_where(~cast.is_finite() if dtype.is_float() else cast != values, cast)


def _simple_numbers(text: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    """Reads a column of bare digits with a decimal mark that is in no doubt, which is quick."""
    if not dtype.is_float() or notation.has_decimal_points(text.name):
        return text.cast(dtype, strict=False)
    if text.str.contains("^-?[0-9]+(,[0-9]+)?$").all() and (
        notation.own_mark(text.name) == "," or not numbers.could_be_either(text).any()
    ):
        return text.str.replace(",", ".", literal=True).cast(dtype, strict=False)
    return pl.repeat(None, len(text), dtype=dtype, eager=True).alias(text.name)


def _decimals(text: pl.Series, dtype: pl.Decimal) -> pl.Series:
    """A number with more digits than the type holds is not rounded."""
    whole = (dtype.precision or 38) - dtype.scale
    form = rf"^[-+]?0*[0-9]{{0,{whole}}}(\.[0-9]{{0,{dtype.scale}}}0*)?$"
    fits = text.str.contains(form) & text.str.contains("[0-9]")
    return null_where(~fits, text).str.strip_prefix("+").cast(dtype, strict=False)


def _times(values: pl.Series, dtype: pl.Datetime, notation: Notation) -> pl.Series:
    if isinstance(values.dtype, pl.Datetime):
        if bool(values.dtype.time_zone) == bool(dtype.time_zone):
            return values.cast(dtype)
        if values.dtype.time_zone:
            as_written = values.dt.replace_time_zone(None)
            return dates.without_zone(as_written, values, values, notation).cast(dtype)
    text = trimmed(values)
    if dtype.time_zone is None:
        return dates.wall_clock_times(text, notation)
    return dates.instants(text, notation).dt.convert_time_zone(dtype.time_zone)


def unreadable(given: pl.Series, converted: pl.Series, expected: str) -> pl.Expr:
    """Words the problem of each row whose value was lost in converting it."""
    lost = (converted.is_null() & given.is_not_null()).arg_true()
    text = spelled(given.gather(lost)).str.strip_chars()
    shown = pl.lit(text).str.head(_SHOWN_CHARACTERS).str.replace_all("\0", "\\x00", literal=True)
    problem = pl.lit(f"{given.name} '") + shown + pl.lit(f"' is not {expected}")
    problems = pl.select(pl.when(~text.is_in(NO_VALUE)).then(problem)).to_series()
    by_row = pl.repeat(None, len(given), dtype=pl.String, eager=True).scatter(lost, problems)
    return pl.lit(by_row)


def _kind(dtype: pl.DataType) -> str:
    if dtype.is_integer():
        return f"a whole number up to {pl.select(dtype.max()).item():,}"  # type: ignore[attr-defined]
    if isinstance(dtype, pl.Datetime):
        return f"a date and time {'with' if dtype.time_zone else 'without'} a time zone"
    return "a number" if dtype.is_float() else f"a {dtype}".lower()

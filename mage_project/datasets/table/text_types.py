"""Reads text as a SQL type, either as the user asked or only where that changes no value."""

import re
import uuid
from contextlib import suppress

import polars as pl

from mage_project.storage.column_types import polars_type
from mage_project.utils.readers.rows import null_where
from mage_project.utils.values import dates, numbers
from mage_project.utils.values.conversion import convert, plain_numbers, trimmed
from mage_project.utils.values.json_texts import json_text, jsonb_problem, parse_json
from mage_project.utils.values.notation import Notation

# No leading zero and no plus: 00501 and +372 are codes. So is 12E3.
_WHOLE = "-?(0|[1-9][0-9]*)"
_DOUBLE = (
    rf"-?(0|[1-9][0-9]{{0,14}})|({_WHOLE}|-?)\.[0-9]+([eE][-+]?[0-9]{{1,3}})?"
    r"|-?[1-9][eE][-+][0-9]{1,3}"
)
_PHONE_OR_IP_ADDRESS = r"^[0-9]+(( [0-9]{3}){2,}|(\.[0-9]{3}){3})$"
_BEYOND_MICROSECONDS = r":[0-9]{2}\.[0-9]{6}0*[1-9]"
_SURE_DIGITS, _MOST_DIGITS = 15, 17


def read_as(text: pl.Series, sql_type: str, notation: Notation) -> pl.Series:
    """Takes whatever can be read as the type, such as 007 for 7. The rest is null."""
    if sql_type in ("uuid", "jsonb"):
        respell = _uuid if sql_type == "uuid" else _jsonb
        return pl.Series(text.name, [each and respell(each) for each in trimmed(text)], pl.String)
    return convert(text, polars_type(sql_type), notation)


def read_exactly(text: pl.Series, sql_type: str, notation: Notation) -> pl.Series:
    """Null also where the type would lose something: a leading zero, a digit, a time of day."""
    dtype = polars_type(sql_type)
    if dtype.is_numeric():
        return _numbers(text, dtype, notation)
    text = trimmed(text)
    if dtype == pl.Boolean:
        text = _only(text, "(?i:true|false)")
    elif dtype == pl.Date:
        text = null_where(~text.str.contains(dates.ONLY_A_DATE), text)
    elif dtype.is_temporal():
        text = null_where(text.str.contains(_BEYOND_MICROSECONDS), text)
    return read_as(text, sql_type, notation)


def read_plainly(text: pl.Expr, sql_type: str) -> pl.Expr | None:
    """Reads only the commonest spelling, but as an expression, so all columns take one query."""
    match sql_type:
        case "bigint":
            form, values = _WHOLE, text.cast(pl.Int64, strict=False)
        case "double precision":
            form, values = rf"{_WHOLE}(\.[0-9]+)?", text.cast(pl.Float64, strict=False)
        case _:
            return None
    is_plain = text.str.contains(f"^{form}$") & (text.str.len_bytes() <= _SURE_DIGITS)
    return pl.when(is_plain).then(values)


def _numbers(text: pl.Series, dtype: pl.DataType, notation: Notation) -> pl.Series:
    form = (
        _WHOLE if dtype.is_integer() else _DOUBLE if dtype.is_float() else rf"{_WHOLE}(\.[0-9]+)?"
    )
    plain = _only(text, form)
    if plain.null_count() > text.null_count() or not (
        dtype.is_integer() or notation.has_decimal_points(text.name)
    ):
        text = trimmed(text)
        is_code = text.str.contains(_PHONE_OR_IP_ADDRESS)
        if numbers.shows_mark(text, ".").any() and notation.own_mark(text.name) != ",":
            is_code |= numbers.shows_mark(text, ",")  # a column has one decimal mark
        plain = _only(plain_numbers(null_where(is_code, text), notation), form)
    if dtype.is_decimal():
        return convert(plain, dtype, Notation())
    values = plain.cast(dtype, strict=False)
    return _without_rounded(values, plain) if dtype.is_float() else values


def _without_rounded(values: pl.Series, text: pl.Series) -> pl.Series:
    """A double keeps any 15 digits, and more only if they were printed from one."""
    doubtful = ((text.str.len_bytes() > _SURE_DIGITS) | text.str.contains("[eE]")).arg_true()
    doubtful = doubtful.filter(values.gather(doubtful).cast(pl.String) != text.gather(doubtful))
    pairs = zip(doubtful, values.gather(doubtful), text.gather(doubtful), strict=True)
    rounded = [at for at, value, spelling in pairs if not _is_printed_from(value, spelling)]
    return values.scatter(rounded, None) if rounded else values


def _is_printed_from(value: float, spelling: str) -> bool:
    digits = _digits(spelling)
    printed = f"{value:.{max(len(digits) - 1, 0)}e}"
    return len(digits) <= _MOST_DIGITS and digits in (_digits(printed), _digits(repr(value)))


def _digits(number: str) -> str:
    return re.sub(r"[eE].*|\D", "", number).strip("0")


def _only(text: pl.Series, form: str) -> pl.Series:
    return null_where(~text.str.contains(f"^(?:{form})$"), text)


def _uuid(text: str) -> str | None:
    with suppress(ValueError):
        return str(uuid.UUID(text))
    return None


def _jsonb(text: str) -> str | None:
    with suppress(ValueError, ArithmeticError, RecursionError):
        respelled = json_text(parse_json(text))
        return None if jsonb_problem(respelled) else respelled
    return None

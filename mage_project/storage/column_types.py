"""PostgreSQL's types: their Arrow form, which one holds a frame's column, and which holds two."""

import re
from collections.abc import Mapping
from functools import cache

import polars as pl
import pyarrow as pa

from mage_project.utils.values.json_texts import json_text

# By PostgreSQL's names.
_ARROW_TYPES = {
    "bigint": pa.int64(),
    "double precision": pa.float64(),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
    "time": pa.time64("us"),
    "integer": pa.int32(),
    "date": pa.date32(),
    "smallint": pa.int16(),
    "boolean": pa.bool_(),
    "text": pa.large_string(),
    "jsonb": pa.large_string(),
    "uuid": pa.large_string(),
    "bytea": pa.large_binary(),
}
_NARROWEST_FIRST = (("smallint", "integer", "bigint", "double precision"), ("date", "timestamp"))
_INTEGER_DIGITS = {"smallint": 5, "integer": 10, "bigint": 19}
_MOST_DIGITS, _DIGITS_OF_A_DOUBLE = 38, 15
_PLAIN_TYPES: dict[object, str] = {
    pl.Boolean: "boolean",
    pl.Date: "date",
    pl.Time: "time",
    pl.Binary: "bytea",
    pl.UInt64: "numeric(20,0)",
    pl.Int128: "numeric(38,0)",
}


def arrow_type(sql_type: str) -> pa.DataType:
    if digits := re.fullmatch(r"numeric\((\d+),(\d+)\)", sql_type):
        return pa.decimal128(int(digits[1]), int(digits[2]))
    return _ARROW_TYPES[sql_type]


def arrow_schema(sql_types: Mapping[str, str]) -> pa.Schema:
    return pa.schema((name, arrow_type(sql_type)) for name, sql_type in sql_types.items())


@cache
def polars_type(sql_type: str) -> pl.DataType:
    return pl.Series(pa.array([], arrow_type(sql_type))).dtype


def common_type(one: str, other: str) -> str:
    """The narrowest type that holds the values of both, which is text if no other does."""
    if one == other:
        return one
    for family in _NARROWEST_FIRST:
        if one in family and other in family:
            return max(one, other, key=family.index)
    exact = [digits for digits in map(_digits, (one, other)) if digits]
    if len(exact) == 2:
        whole, scale = map(max, *exact)
        return f"numeric({whole + scale},{scale})" if whole + scale <= _MOST_DIGITS else "text"
    fits_a_double = exact and sum(exact[0]) <= _DIGITS_OF_A_DOUBLE
    return "double precision" if fits_a_double and "double precision" in (one, other) else "text"


def _digits(sql_type: str) -> tuple[int, int] | None:
    """Returns how many digits an exact type has before the point, and how many after."""
    if digits := re.fullmatch(r"numeric\((\d+),(\d+)\)", sql_type):
        return int(digits[1]) - int(digits[2]), int(digits[2])
    return (_INTEGER_DIGITS[sql_type], 0) if sql_type in _INTEGER_DIGITS else None


def storable(values: pl.Series) -> tuple[str, pl.Series]:
    """The column's type in PostgreSQL, and its values as that type."""
    dtype = values.dtype
    if dtype.is_nested():
        texts = [None if value is None else json_text(value) for value in values.to_list()]
        return "jsonb", pl.Series(values.name, texts, pl.String)
    if dtype == pl.Object:
        texts = [None if value is None else str(value) for value in values]
        return "text", pl.Series(values.name, texts, pl.String)
    if isinstance(dtype, pl.Duration):
        return "text", values.dt.to_string("iso")
    if dtype == pl.Float32:
        values = values.cast(pl.String)  # so that 7.88 stays 7.88
    sql_type = _sql_type(dtype)
    return sql_type, values.cast(polars_type(sql_type))


def _sql_type(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.Datetime):
        return "timestamptz" if dtype.time_zone else "timestamp"
    if isinstance(dtype, pl.Decimal):
        return f"numeric({dtype.precision or _MOST_DIGITS},{dtype.scale})"
    usual = "bigint" if dtype.is_integer() else "double precision" if dtype.is_float() else "text"
    return _PLAIN_TYPES.get(dtype.base_type(), usual)

"""Finds for each of Parquet's types the one in PostgreSQL that holds it."""

import json

import polars as pl

from mage_project.storage.tables import Column

_PLAIN_TYPES: dict[object, str] = {
    pl.Boolean: "boolean",
    pl.Date: "date",
    pl.Time: "time",
    pl.Binary: "bytea",
    pl.UInt64: "numeric(20,0)",
}


def storable(values: pl.Series) -> tuple[str, pl.Series]:
    """The column's type in PostgreSQL, and its values as that type."""
    dtype = values.dtype
    if dtype.is_nested():
        texts = [
            None if v is None else json.dumps(_finite(v), default=str) for v in values.to_list()
        ]
        return "jsonb", pl.Series(texts, dtype=pl.String)
    if isinstance(dtype, pl.Duration):
        return "text", values.dt.to_string("iso")
    if dtype == pl.Float32:
        values = values.cast(pl.String)  # so that 7.88 stays 7.88
    sql_type = _sql_type(dtype)
    return sql_type, values.cast(Column("", sql_type).dtype)


def _sql_type(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.Datetime):
        return "timestamptz" if dtype.time_zone else "timestamp"
    if isinstance(dtype, pl.Decimal):
        return f"numeric({dtype.precision},{dtype.scale})"
    usual = "bigint" if dtype.is_integer() else "double precision" if dtype.is_float() else "text"
    return _PLAIN_TYPES.get(dtype.base_type(), usual)


def _finite(value: object) -> object:
    """JSON has no NaN or Infinity, so they become text."""
    return json.loads(json.dumps(value, default=str), parse_constant=str)

"""Casts a column that a block returned to its type in the table, if nothing is lost by that."""

import polars as pl

from mage_project.storage.column_types import storable
from mage_project.storage.tables import Column
from mage_project.utils.errors import Refused


def cast_exactly(values: pl.Series, column: Column, first_row: int) -> pl.Series:
    """Raises Refused, naming the first value that would change. Rows count from `first_row`."""
    if values.dtype.is_float() and not column.dtype.is_float():
        values = values.fill_nan(None)
    if values.null_count() == len(values):
        return pl.repeat(None, len(values), dtype=column.dtype, eager=True).alias(column.name)
    cast = _cast(values, column).alias(column.name)
    if (lost := (values.is_not_null() & cast.is_null()).arg_true()).len():
        raise Refused(
            f"its column {column.name} is {column.type} in the table, which cannot hold the "
            f"{values[lost[0]]!r:.60} of row {first_row + lost[0]:,}"
        )
    return cast


def _cast(values: pl.Series, column: Column) -> pl.Series:
    """Null where a value would change."""
    wanted = column.dtype
    if values.dtype != wanted and values.dtype != pl.String:
        sql_type, stored = storable(values)
        values = stored if sql_type == column.type or wanted == pl.String else values
    given = values.dtype
    if wanted == pl.String:
        text = values.cast(pl.String, strict=False)
        is_fit = ~text.str.contains("\0", literal=True)
        if column.type == "jsonb":
            is_fit &= text.str.json_path_match("$").is_not_null() | (text == "null")
        return _where(is_fit, text)
    if given == wanted:
        return values
    if given == pl.String and wanted == pl.Datetime("us"):
        return values.str.replace("T", " ").str.to_datetime(
            "%F %T%.f", time_unit="us", strict=False
        )
    if given == pl.String and wanted.is_numeric():
        return values.cast(wanted, strict=False)
    if not _are_of_a_kind(given, wanted):
        return pl.repeat(None, len(values), dtype=wanted, eager=True)
    cast = values.cast(wanted, strict=False)
    return _where(cast.cast(given, strict=False) == values, cast)


def _are_of_a_kind(one: pl.DataType, other: pl.DataType) -> bool:
    """A number is no time, and a time on a wall clock is no instant."""

    def kind(dtype: pl.DataType) -> str:
        if isinstance(dtype, pl.Datetime | pl.Date):
            return "instant" if getattr(dtype, "time_zone", None) else "wall clock"
        return "number" if dtype.is_numeric() or dtype == pl.Boolean else str(dtype)

    return kind(one) == kind(other)


def _where(is_kept: pl.Series, values: pl.Series) -> pl.Series:
    return values if is_kept.all() else pl.select(pl.when(is_kept).then(values)).to_series()

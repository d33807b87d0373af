"""Finds the rows that are too wide for PostgreSQL, which must fit each into one page."""

from collections.abc import Sequence

import polars as pl

from mage_project.storage.column_types import arrow_type
from mage_project.storage.tables import Column

_PAGE_BYTES = 8160
_HEADER_BYTES = 23
_OWN_COLUMNS_BYTES = 24  # source_id and its like, with padding
_LONGEST_INLINE_TEXT = 20
_POINTER_BYTES = 18  # to a longer value, which is moved out of the row
_MOST_BYTES_OF_A_VALUE = 32


def too_wide(frame: pl.DataFrame, columns: Sequence[Column]) -> pl.Expr | None:
    """Words the problem of each such row. None if the table is too narrow to have any."""
    if len(columns) * _MOST_BYTES_OF_A_VALUE < _PAGE_BYTES:
        return None
    null_bitmap = len(columns) // 8 + 1
    size = pl.repeat(_HEADER_BYTES + null_bitmap, frame.height, dtype=pl.Int64, eager=True)
    size = _aligned(size, 8)
    for column in columns:
        values = frame[column.name]
        if values.dtype in (pl.String, pl.Binary):
            length = values.cast(pl.Binary).bin.size().cast(pl.Int64)
            pointers = pl.repeat(_POINTER_BYTES, len(values), dtype=pl.Int64, eager=True)
            grown = size + pointers.zip_with(
                (length > _LONGEST_INLINE_TEXT).fill_null(True), length + 1
            )
        elif values.dtype.is_decimal():
            grown = size + values.cast(pl.String).str.len_bytes() // 2 + 5
        else:
            width = max(arrow_type(column.type).bit_width // 8, 1)
            grown = _aligned(size, width) + width
        size = grown.zip_with(values.is_not_null(), size)
    size += _OWN_COLUMNS_BYTES
    problem = pl.format(
        f"it needs {{}} bytes, and a row in PostgreSQL has {_PAGE_BYTES}; "
        "spread the columns over two tables",
        pl.lit(size),
    )
    return pl.when(size > _PAGE_BYTES).then(problem)


def _aligned(size: pl.Series, width: int) -> pl.Series:
    return (size + width - 1) // width * width

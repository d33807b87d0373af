"""Splits a chunk with Arrow, which is quick but takes only lines that are all equally wide."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import polars as pl
import pyarrow as pa
import pyarrow.csv

from mage_project.utils.readers.lines import Chunk
from mage_project.utils.readers.quoting import Dialect
from mage_project.utils.readers.rows import LINE
from mage_project.utils.values.conversion import Types
from mage_project.utils.values.notation import Notation


def split_regular(
    chunk: Chunk,
    dialect: Dialect,
    names: list[str],
    least_fields: int,
    types: Types,
    notation: Notation,
) -> pl.DataFrame | None:
    """Returns a row for each line, or None if some line needs a closer look."""
    first = next(dialect.records([next(filter(str.strip, chunk.texts()), "")])).fields or []
    if not least_fields <= len(first) <= 2 * len(names):
        return None
    given, absent = names[: len(first)], names[len(first) :]
    surplus = [f"\0{number}" for number in range(len(first) - len(names))]
    as_text = dict.fromkeys([*given, *surplus], pa.large_string())
    # Arrow is quickest when it converts as it splits, but then stops at any odd value.
    typed = _arrow_types(types, dict(zip(given, first, strict=False)), notation)
    for column_types in (as_text | typed, as_text) if typed else (as_text,):
        with suppress(pa.ArrowInvalid):
            table = _read_csv(chunk.data, dialect, column_types)
            if table.num_rows != chunk.line_count() or any(
                table[name].null_count < table.num_rows for name in surplus
            ):
                return None
            frame = pl.DataFrame(table.select(given))
            if dialect.is_spaced:
                frame = frame.with_columns(
                    pl.col(pl.String).str.strip_chars_start(" ").replace("", None)
                )
            return frame.with_columns(
                *(pl.lit(None, pl.String).alias(name) for name in absent),
                pl.int_range(pl.len()).alias(LINE) + chunk.first_line,
            )
    return None


def _read_csv(data: bytes, dialect: Dialect, column_types: dict[str, pa.DataType]) -> pa.Table:
    return pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(
            column_names=list(column_types), use_threads=False, block_size=len(data) + 1
        ),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.separator,
            quote_char=dialect.has_quotes and '"',
            ignore_empty_lines=False,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=column_types, null_values=[""], strings_can_be_null=True
        ),
    )


def _arrow_types(
    types: Types, example: Mapping[str, str], notation: Notation
) -> dict[str, pa.DataType]:
    """Arrow reads numbers with a decimal point, and times that are spelled as ISO has them."""

    def is_plain(name: str, dtype: pl.DataType) -> bool:
        if dtype == pl.Datetime("us", None):
            return bool(re.match(r"\d{4}-|$", example[name]))
        return dtype.is_integer() or (dtype.is_float() and notation.has_decimal_points(name))

    return {
        name: _arrow_type(dtype)
        for name, dtype in types.items()
        if dtype and name in example and not notation.reading.null and is_plain(name, dtype)
    }


@cache
def _arrow_type(dtype: pl.DataType) -> pa.DataType:
    return pl.Series(dtype=dtype).to_arrow().type

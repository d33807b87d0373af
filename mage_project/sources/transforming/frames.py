"""Rows on disk as the frames that blocks take, and the frames that they return as rows on disk."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.services.mage.patches.handover import EAGER, LAZY
from mage_project.sources.entries import Entry
from mage_project.storage.lake.reader import scan
from mage_project.storage.lake.writer import RowWriter
from mage_project.storage.tables import RESERVED_NAMES, SOURCE_ID
from mage_project.utils.errors import Refused, WayhouseError

Frame: TypeAlias = pd.DataFrame | pl.DataFrame | pl.LazyFrame

_PREVIEW_ROWS = 1000
_ROWS_AT_ONCE = 50_000
_POSITION = "__position"


def scan_work(path: Path) -> pl.LazyFrame:
    if not path.exists():
        raise WayhouseError("The rows of an earlier run are gone; run the blocks from the top.")
    return scan(path)


def as_kind(rows: pl.LazyFrame, kind: str) -> Any:
    if kind == LAZY:
        return rows
    if kind == EAGER:
        return rows.collect()
    return _to_pandas(rows.collect().to_arrow())


def all_rows(entries: Sequence[Entry], kind: str) -> Any:
    """Of all the sources, which source_id tells apart. None if there is no source."""
    frames = [
        scan_work(entry.rows_file).with_columns(source_id=pl.lit(entry.source_id, pl.Int64))
        for entry in entries
        if entry.rows_file
    ]
    return as_kind(pl.concat(frames, how="diagonal_relaxed"), kind) if frames else None


def preview(entries: Sequence[Entry]) -> tuple[pd.DataFrame, int] | None:
    """The first rows of the largest source, and the count of all rows.

    Without Polars, because Mage's server calls this and could not fork once Polars has threads.
    """
    with suppress(OSError, ValueError):  # the files may be gone by now, or there may be none
        counts = {e.rows_file: pq.read_metadata(e.rows_file).num_rows for e in entries}
        with pq.ParquetFile(max(counts, key=counts.__getitem__)) as file:
            first = next(file.iter_batches(_PREVIEW_ROWS, use_threads=False), None)
            rows = pa.table(first) if first else file.schema_arrow.empty_table()
        shown = {name: _showable(rows[name]) for name in rows.column_names[:-1]}
        return pd.DataFrame(shown), sum(counts.values())
    return None


def write_rows(frame: Frame, path: Path, source_id: int) -> None:
    """With the columns and types that the frame has."""
    rows = _from_pandas(frame) if isinstance(frame, pd.DataFrame) else frame
    columns = rows.collect_schema()
    if taken := [name for name in columns if name in RESERVED_NAMES]:
        raise Refused(f"it has a column {taken[0]}, and that name is Wayhouse's or PostgreSQL's")
    if odd := [name for name, dtype in columns.items() if dtype == pl.Object]:
        raise Refused(f"its column {odd[0]} holds Python objects")
    if not columns:
        raise Refused("it has no columns")
    empty = pl.DataFrame(schema=columns).with_columns(pl.lit(0, pl.Int64).alias(SOURCE_ID.name))
    with RowWriter(path, empty.to_arrow().schema, source_id) as writer:
        if isinstance(rows, pl.LazyFrame):
            _stream(rows, writer.add)
        else:
            for some in rows.iter_slices(_ROWS_AT_ONCE):
                writer.add(some)


def _stream(rows: pl.LazyFrame, take: Callable[[pl.DataFrame], None]) -> None:
    """Hands over the rows in order, a few at a time. Polars' own sinks hold 800 MB at once."""
    early: dict[int, pl.DataFrame] = {}
    lock, position = threading.Lock(), 0

    def in_order(frame: pl.DataFrame) -> pl.DataFrame:
        nonlocal position
        with lock:
            if frame.height:
                early[frame[_POSITION][0]] = frame.drop(_POSITION)
            while (ready := early.pop(position, None)) is not None:
                position += ready.height
                for some in ready.iter_slices(2 * _ROWS_AT_ONCE):
                    take(some)
        return frame.clear()

    rows.with_row_index(_POSITION).map_batches(in_order, streamable=True).collect(
        engine="streaming"
    )


def _to_pandas(table: pa.Table) -> pd.DataFrame:
    """Integers stay integers beside NULLs, and are all 64 bits wide so that sums don't overflow."""
    wide = (f.with_type(pa.int64()) if pa.types.is_integer(f.type) else f for f in table.schema)
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame: pd.DataFrame = table.cast(pa.schema(wide)).to_pandas(types_mapper=nullable.get)
    return frame


def _from_pandas(frame: pd.DataFrame) -> pl.DataFrame:
    """An index that has a name, as after a groupby, is kept as columns."""
    if named := [name for name in frame.index.names if name is not None and name not in frame]:
        frame = frame.reset_index(named)
    names = ["_".join(filter(None, map(str, n))) if isinstance(n, tuple) else str(n) for n in frame]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(f"it has two columns called {repeated[0]}")
    return pl.DataFrame([_column(name, frame.iloc[:, n]) for n, name in enumerate(names)])


def _column(name: str, values: pd.Series) -> pl.Series:
    if isinstance(values.dtype, pd.CategoricalDtype):
        is_plain = not isinstance(values.cat.categories.dtype, pd.IntervalDtype)
        values = values.astype(object if is_plain else "string")
    elif isinstance(values.dtype, pd.PeriodDtype | pd.IntervalDtype):
        values = values.astype("string")
    try:
        array = pa.array(values, from_pandas=True)
        if isinstance(array.type, pa.BaseExtensionType):
            array = pa.array(values.astype("string"), from_pandas=True)
        return pl.Series(name, array)
    except (pa.ArrowException, OverflowError, TypeError) as error:
        raise Refused(f"its column {name} has values of no one type ({error})") from None


def _showable(column: pa.ChunkedArray) -> pd.Series:
    """As text where Mage would fail on a year such as 3019, or show integers as floats."""
    values = column.to_pylist()
    is_plain = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    shown = values if is_plain else [None if value is None else str(value) for value in values]
    return pd.Series(shown, dtype=object)

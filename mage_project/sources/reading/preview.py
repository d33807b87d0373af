"""The rows that the notebook shows after a transformer."""

import pandas as pd
import polars as pl
import pyarrow.parquet as pq

from mage_project.sources.entries import Status, from_manifest
from mage_project.sources.run import Run
from mage_project.storage.postgres.copy import filled_columns

_ROWS = 1000


def preview(manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    """The first rows of the largest source's largest table."""
    parsed = from_manifest(manifest, Status.PARSED)
    if not (entry := max(parsed, key=lambda each: each.rows_loaded, default=None)):
        return pd.DataFrame()
    with run.waiting_room.lock(entry.name):
        if not (found := run.waiting_room.find(entry.name, entry.source_id)):
            return pd.DataFrame()
        source, files = found
        table = max(files, key=lambda each: (each.schema == "raw", source.row_counts[each]))
        with pq.ParquetFile(files[table], pre_buffer=False) as file:
            rows = pl.DataFrame(next(file.iter_batches(_ROWS, [0], filled_columns(file.metadata))))
    return pl.DataFrame([*map(_showable, rows)]).to_pandas()


def _showable(column: pl.Series) -> pl.Series:
    """As text where Mage would fail on a year such as 3019, or show integers as floats."""
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.has_nulls()):
        return column
    if isinstance(column.dtype, pl.Datetime):
        return column.dt.to_string("%F %T%:z" if column.dtype.time_zone else "%F %T")
    return column.bin.encode("hex") if column.dtype == pl.Binary else column.cast(pl.String)

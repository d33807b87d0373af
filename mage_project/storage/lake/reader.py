"""Reads files of the lake's form, in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
from polars.io.plugins import register_io_source

from mage_project.storage.sources import digest
from mage_project.storage.tables import SOURCE_ID


def read_frames(path: Path, columns: Sequence[str] | None = None) -> Iterator[pl.DataFrame]:
    """Yields a frame for each row group, and at least one. By default without source_id."""
    with pq.ParquetFile(path, pre_buffer=False, page_checksum_verification=True) as file:
        names = columns or [name for name in file.schema_arrow.names if name != SOURCE_ID.name]
        for number in range(file.num_row_groups):
            yield pl.DataFrame(file.read_row_group(number, names, use_threads=False))
        if not file.num_row_groups:
            yield pl.DataFrame(file.schema_arrow.empty_table().select(names))


def scan(path: Path) -> pl.LazyFrame:
    """The file's rows, without source_id. Polars' own scan would map the whole file into memory."""
    metadata = pq.read_metadata(path)
    if metadata.num_row_groups <= 1:
        return next(read_frames(path)).lazy()

    def frames(
        columns: list[str] | None, wanted: pl.Expr | None, most: int | None, _: int | None
    ) -> Iterator[pl.DataFrame]:
        left = metadata.num_rows if most is None else most
        for frame in read_frames(path, columns):
            first, left = frame.head(left), left - frame.height
            yield first if wanted is None else first.filter(wanted)
            if left <= 0:
                return

    empty = pl.DataFrame(metadata.schema.to_arrow_schema().empty_table())
    return register_io_source(frames, schema=empty.drop(SOURCE_ID.name).schema)


def rows_key(own_table: str, paths: Iterable[Path]) -> str:
    """A digest of each column's count and range, which files with the same rows share."""
    return digest(
        own_table, *(column for path in paths for column in _summaries(pq.read_metadata(path)))
    )


def _summaries(metadata: pq.FileMetaData) -> Iterator[tuple[object, ...]]:
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    yield (metadata.num_rows,)
    for name, position in sorted((name, n) for n, name in enumerate(metadata.schema.names)):
        chunks = [group.column(position).statistics for group in groups]
        if name != SOURCE_ID.name and (filled := [c for c in chunks if c and c.has_min_max]):
            lowest, highest = min(c.min_raw for c in filled), max(c.max_raw for c in filled)
            yield name, sum(c.num_values for c in filled), lowest, highest

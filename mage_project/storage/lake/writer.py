"""Writes rows as Parquet, in the form that the lake keeps them in."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.storage.tables import SOURCE_ID
from mage_project.utils.limits import MB

_ROW_GROUP_BYTES = 7 * MB


class RowWriter:
    """Writes one file. A row group is encoded in the background while the next one is made."""

    def __init__(self, path: Path, schema: pa.Schema, source_id: int) -> None:
        self.rows = 0
        self._schema, self._source_id = schema, source_id
        self._held: list[pl.DataFrame] = []
        self._background = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._file = pq.ParquetWriter(
            path,
            schema,
            dictionary_pagesize_limit=64 * 1024,  # gives up early on values that don't repeat
            write_batch_size=8192,
            write_page_checksum=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._file, self._background:
            if failure is None and self._held:
                self._file.write_table(self._next_group())
            elif failure is None:
                self._wait()

    def add(self, frame: pl.DataFrame) -> None:
        """Columns of the schema that the frame lacks are null."""
        if frame.is_empty():
            return
        self.rows += frame.height
        self._held.append(frame)
        if sum(each.estimated_size() for each in self._held) >= _ROW_GROUP_BYTES:
            self._writing = self._background.submit(self._file.write_table, self._next_group())

    def _next_group(self) -> pa.Table:
        """Returns once the previous one is written."""
        rows, self._held = pa.concat_tables(map(self._as_arrow, self._held)), []
        self._wait()
        return rows

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _as_arrow(self, frame: pl.DataFrame) -> pa.Table:
        given = {column.name: column for column in frame}

        def values(field: pa.Field) -> pa.Array:
            if field.name == SOURCE_ID.name:
                return pa.repeat(self._source_id, len(frame))
            if field.name in given:
                return given[field.name].to_arrow()
            return pa.nulls(len(frame), field.type)

        return pa.table([*map(values, self._schema)], schema=self._schema)

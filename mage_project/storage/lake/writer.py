"""Writes a source's batches as one Parquet file for each table."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.storage.tables import SOURCE_ID, Table
from mage_project.utils.limits import MB

_ROW_GROUP_BYTES = 7 * MB


class LakeWriter:
    """One row group is encoded in the background while the next is parsed."""

    def __init__(self, folder: Path, source_id: int) -> None:
        self.folder, self.source_id = folder, source_id
        self.row_counts: dict[Table, int] = {}
        self._held: dict[Table, list[pl.DataFrame]] = {}
        self._writers: dict[Table, pq.ParquetWriter] = {}
        self._open_files = ExitStack()
        self._background = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._open_files, self._background:
            if failure is None:
                for table in list(self._held):
                    self._hand_over(table)
                self._wait()

    def add(self, table: Table, frame: pl.DataFrame) -> None:
        """Declared columns that the frame lacks are null."""
        if frame.is_empty():
            return
        self.row_counts[table] = self.row_counts.get(table, 0) + frame.height
        held = self._held.setdefault(table, [])
        held.append(frame)
        if sum(each.estimated_size() for each in held) >= _ROW_GROUP_BYTES:
            self._hand_over(table)

    def clear(self) -> None:
        self._wait()
        self._open_files.close()
        for table in self._writers:
            parsed_file(self.folder, table).unlink()
        self.row_counts, self._held, self._writers = {}, {}, {}

    def _hand_over(self, table: Table) -> None:
        rows = pa.concat_tables(self._conformed(table, frame) for frame in self._held.pop(table))
        self._wait()
        if table not in self._writers:
            path = parsed_file(self.folder, table)
            self._open_files.callback(flush_to_disk, path)
            self._writers[table] = self._open_files.enter_context(_parquet_writer(path, table))
        self._writing = self._background.submit(self._writers[table].write_table, rows)

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _conformed(self, table: Table, frame: pl.DataFrame) -> pa.Table:
        given = {column.name: column for column in frame}

        def values(field: pa.Field) -> pa.Array:
            if field.name == SOURCE_ID.name:
                return pa.repeat(self.source_id, len(frame))
            if field.name in given:
                return given[field.name].to_arrow()
            return pa.nulls(len(frame), field.type)

        return pa.table([*map(values, table.arrow_schema)], schema=table.arrow_schema)


def _parquet_writer(path: Path, table: Table) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        path,
        table.arrow_schema,
        dictionary_pagesize_limit=64 * 1024,  # gives up early on values that don't repeat
        write_batch_size=8192,
    )


def parsed_file(folder: Path, table: Table) -> Path:
    return folder / f"{table.folder}.parquet"


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

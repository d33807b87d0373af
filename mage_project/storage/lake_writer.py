"""Writes a source's batches as one Parquet file for each table."""

import os
from pathlib import Path
from typing import Self

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.storage.tables import SOURCE_ID, Table

_ROW_GROUP_ROWS = 100_000


class LakeWriter:
    def __init__(self, folder: Path, source_id: int) -> None:
        self.folder, self.source_id = folder, source_id
        self.row_counts: dict[Table, int] = {}
        self._writers: dict[Table, pq.ParquetWriter] = {}
        self._held: dict[Table, list[pa.Table]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for table in self._held if failure is None else ():
            self._write_row_group(table)
        for writer in self._writers.values():
            writer.close()
            flush_to_disk(Path(writer.where))

    def add(self, table: Table, frame: pl.DataFrame) -> None:
        """Declared columns that the frame lacks are null."""
        if frame.is_empty():
            return
        self.row_counts[table] = self.row_counts.get(table, 0) + frame.height
        held = self._held.setdefault(table, [])
        held.append(self._conformed(table, frame))
        if sum(map(len, held)) >= _ROW_GROUP_ROWS // 2:
            self._write_row_group(table)

    def _conformed(self, table: Table, frame: pl.DataFrame) -> pa.Table:
        given = frame.with_columns(pl.lit(self.source_id, pl.Int64).alias(SOURCE_ID.name))
        names = [name for name in table.arrow_schema.names if name in given]
        columns = dict(zip(names, given[names].to_arrow().columns, strict=True))
        return pa.table(
            [
                columns.get(each.name, pa.nulls(len(frame), each.type))
                for each in table.arrow_schema
            ],
            schema=table.arrow_schema,
        )

    def _write_row_group(self, table: Table) -> None:
        if table not in self._writers:
            path = parsed_file(self.folder, table)
            self._writers[table] = pq.ParquetWriter(
                path,
                table.arrow_schema,
                dictionary_pagesize_limit=64 * 1024,  # gives up early on values that don't repeat
                write_batch_size=8192,
            )
        if held := self._held[table]:
            self._writers[table].write_table(pa.concat_tables(held), _ROW_GROUP_ROWS * 2)
            held.clear()


def parsed_file(folder: Path, table: Table) -> Path:
    return folder / f"{table.folder}.parquet"


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

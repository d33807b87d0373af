"""Keeps a result on disk, since a file's types can be settled only once all values are known."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyarrow as pa

from mage_project.utils.writers.columns import ResultColumn, Rows, with_distinct_names
from mage_project.utils.writers.typed import as_texts, converted, fitted


@dataclass(frozen=True)
class Spool:
    columns: list[ResultColumn]
    """With distinct names, and with types that hold all their values."""
    count: int
    file: Path

    @classmethod
    def of(cls, columns: Sequence[ResultColumn], batches: Iterable[Rows], folder: Path) -> Self:
        columns, count, file = with_distinct_names(columns), 0, folder / "spool"
        options = pa.ipc.IpcWriteOptions(compression="lz4")
        with pa.ipc.new_stream(file, as_texts([], columns).schema, options=options) as stream:
            for rows in batches:
                stream.write(texts := as_texts(rows, columns))
                columns = [*map(fitted, columns, texts.columns)]
                count += len(rows)
        return cls(columns, count, file)

    def texts(self) -> Iterator[pa.RecordBatch]:
        with pa.OSFile(str(self.file)) as file:
            yield from pa.ipc.open_stream(file)


def typed_batch(columns: Sequence[ResultColumn], texts: pa.RecordBatch) -> list[pa.Array]:
    return [converted(column, texts[column.name]) for column in columns]


def schema_of(columns: Sequence[ResultColumn]) -> pa.Schema:
    """With JSON marked as such."""
    nothing = pa.array([], pa.string())
    return pa.schema(
        (column.name, pa.json_() if column.is_json else converted(column, nothing).type)
        for column in columns
    )

"""Reads any source of Arrow batches as a table, and Arrow's own files (also called Feather)."""

import json
from abc import abstractmethod
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import polars as pl
import pyarrow as pa

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import starts_with
from mage_project.utils.readers import headers
from mage_project.utils.readers.formats.arrow_types import Decoded, decode
from mage_project.utils.readers.lines import printable
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.rows import LINE, PROBLEM, Rows, rejects_frame
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types, spelled
from mage_project.utils.values.notation import Hints

CELLS_IN_A_BATCH = 1_300_000
BYTES_IN_A_BATCH = 8 * limits.MB


class ArrowTable(TabularFile):
    """A row's LINE is its position, from 1."""

    def __init__(
        self, schema: pa.Schema, packed_bytes: int, reading: ReadingOptions, hints: Hints
    ) -> None:
        self._packed_bytes, self._index = packed_bytes, _named_range_index(schema)
        self._columns = [*schema, *(pa.field(name, pa.int64()) for name in self._index)]
        names = headers.distinct_names([column.name.strip() for column in self._columns])
        if not names:
            raise Refused("it has no columns")
        empty = {
            name: self._decode(pa.nulls(0, column.type), column)
            for name, column in zip(names, self._columns, strict=True)
        }
        frame = pl.DataFrame(pa.table({name: each.values for name, each in empty.items()}))
        super().__init__(frame.schema, reading, hints)
        self.declared = {n: e.sql_type for n, e in empty.items() if self.schema[n] == pl.String}
        self.rows_in_a_batch = CELLS_IN_A_BATCH // max(len(names), 10)

    @abstractmethod
    def batches(self) -> Iterator[pa.RecordBatch]: ...

    def pieces(self) -> Iterator[Piece]:
        start = unpacked = 0
        for batch in self.batches():
            unpacked += batch.nbytes
            limits.check_unpacked_size(unpacked, self._packed_bytes)
            yield partial(self._rows, batch, start)
            start += len(batch)

    def _decode(self, values: pa.Array, column: pa.Field) -> Decoded:
        try:
            return decode(values, column)
        except (pa.ArrowException, NotImplementedError, ValueError, LookupError) as error:
            raise Refused(f"its column {column.name} cannot be read ({error})") from None

    def _rows(self, batch: pa.RecordBatch, start: int, _: Types) -> Rows:
        positions = pl.int_range(start, start + len(batch), eager=True)
        index = ((first + step * positions).to_arrow() for first, step in self._index.values())
        decoded = map(self._decode, [*batch.columns, *index], self._columns)
        columns = dict(zip(self.names, decoded, strict=True))
        frame = pl.DataFrame(pa.table({name: each.values for name, each in columns.items()}))
        frame = frame.with_columns((positions + 1).alias(LINE))
        nulls = self.notation.reading.null_texts()
        lost: dict[int, dict[str, str]] = {}
        problems: dict[int, str] = {}
        for name, column in columns.items():
            for at, (text, why) in column.problems.items():
                if text not in nulls:
                    lost.setdefault(start + at + 1, {})[name] = text
                    problems.setdefault(start + at + 1, printable(f"{name} {why}"))
        rows = Rows(frame, rejects_frame(), frame.height, partial(_texts_at, frame, lost))
        if not problems:
            return rows
        problem = pl.col(LINE).replace_strict(problems, default=None)
        return rows.sifted(frame.with_columns(problem.alias(PROBLEM)))


class ArrowFile(ArrowTable):
    def __init__(self, path: Path, reading: ReadingOptions, hints: Hints) -> None:
        self.path = path
        with self._reader() as reader:
            super().__init__(reader.schema, path.stat().st_size, reading, hints)

    def batches(self) -> Iterator[pa.RecordBatch]:
        with self._reader() as reader:
            is_stream = isinstance(reader, pa.RecordBatchReader)
            for batch in (
                reader if is_stream else map(reader.get_batch, range(reader.num_record_batches))
            ):
                batch.validate(full=True)
                fitting = len(batch) * BYTES_IN_A_BATCH // max(batch.nbytes, 1)
                size = max(min(self.rows_in_a_batch, fitting), 1)
                yield from (batch.slice(at, size) for at in range(0, len(batch), size))

    @contextmanager
    def _reader(self) -> Iterator[pa.ipc.RecordBatchFileReader | pa.RecordBatchReader]:
        open_reader = pa.ipc.open_file if starts_with(self.path, b"ARROW1") else pa.ipc.open_stream
        with refusing_damage("an Arrow file"), self.path.open("rb") as file:
            yield open_reader(file)


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError, KeyError) as error:
        cause = printable(str(error).partition("\n")[0])
        raise Refused(f"it is {what} that is cut off or damaged ({cause})") from None


def _named_range_index(schema: pa.Schema) -> dict[str, tuple[int, int]]:
    """Finds the start and step of an evenly spaced index, which pandas keeps in the metadata."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        indexes = json.loads(schema.metadata[b"pandas"])["index_columns"]
        ranges = (index for index in indexes if isinstance(index, dict) and index["name"])
        return {str(each["name"]): (int(each["start"]), int(each["step"])) for each in ranges}
    return {}


def _texts_at(
    frame: pl.DataFrame, lost: dict[int, dict[str, str]], lines: Collection[int]
) -> dict[int, str]:
    chosen = frame.filter(frame[LINE].is_in(list(lines)))
    plain = chosen.with_columns(
        spelled(column)
        for column in chosen
        if column.dtype.is_temporal() or column.dtype == pl.Binary
    )
    return {
        (line := row.pop(LINE)): json.dumps(
            row | lost.get(line, {}), default=str, ensure_ascii=False
        )
        for row in plain.iter_rows(named=True)
    }

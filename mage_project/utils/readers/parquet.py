"""Reads Parquet in bounded batches, however large its row groups."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers import headers
from mage_project.utils.readers.rows import LINE, Rows, rejects_frame, split_off_problems
from mage_project.utils.values.conversion import Notation, Types, convert_frame

_CELLS_IN_A_BATCH = 1_300_000
_BYTES_IN_A_BATCH = 8 * limits.MB


class ParquetFile:
    notation = Notation()

    def __init__(self, path: Path) -> None:
        self.path = path
        with _refusing_damage():
            schema = pq.read_schema(path)
        self.names = headers.distinct_names([name.strip() for name in schema.names])
        self.schema = self._frame(schema.empty_table()).schema

    def read(self, types: Types, required: Collection[str] = ()) -> Iterator[Rows]:
        return map_in_order(
            lambda frame: self._convert(frame, types, required), self._numbered_frames()
        )

    def texts_at(self, lines: Collection[int]) -> dict[int, str]:
        frames = self._numbered_frames() if lines else ()
        return {line: text for frame in frames for line, text in _texts_at(frame, lines).items()}

    def _numbered_frames(self) -> Iterator[pl.DataFrame]:
        first_row, unpacked, packed = 1, 0, self.path.stat().st_size
        with (
            _refusing_damage(),
            pq.ParquetFile(self.path, buffer_size=limits.MB, pre_buffer=False) as file,
        ):
            rows = batch_rows(file, _CELLS_IN_A_BATCH // max(len(self.names), 10))
            for batch in file.iter_batches(rows, use_threads=False):
                unpacked += batch.nbytes
                limits.check_unpacked_size(unpacked, packed)
                numbers = pl.int_range(first_row, first_row + len(batch), eager=True)
                yield self._frame(pa.table(batch)).with_columns(numbers.alias(LINE))
                first_row += len(batch)

    def _frame(self, table: pa.Table) -> pl.DataFrame:
        table.validate(full=True)  # Parquet's reader lets text through that is not UTF-8
        columns = [
            column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column
            for column in table.columns
        ]
        return pl.DataFrame(pa.table(columns, names=self.names))

    def _convert(self, frame: pl.DataFrame, types: Types, required: Collection[str]) -> Rows:
        sound, problems = split_off_problems(convert_frame(frame, types, self.notation, required))
        texts = _texts_at(frame, [line for line, _ in problems])
        rejects = rejects_frame((line, problem, texts[line]) for line, problem in problems)
        return Rows(sound, rejects, frame.height)


def batch_rows(file: pq.ParquetFile, at_most: int) -> int:
    """Fewer where rows are wide, as with long text."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    row_bytes = max((each.total_byte_size // max(each.num_rows, 1) for each in groups), default=0)
    return max(min(at_most, _BYTES_IN_A_BATCH // max(row_bytes, 1)), 1)


def _texts_at(frame: pl.DataFrame, lines: Collection[int]) -> dict[int, str]:
    rows = frame.filter(frame[LINE].is_in(lines)).iter_rows(named=True) if lines else ()
    return {row.pop(LINE): json.dumps(row, default=str, ensure_ascii=False) for row in rows}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        cause = str(error).splitlines()[0]
        raise Refused(f"it is Parquet that is cut off or damaged ({cause})") from None

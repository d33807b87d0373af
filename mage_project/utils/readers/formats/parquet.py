"""Reads Parquet in bounded batches, however large its row groups."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.readers.formats.arrow import BYTES_IN_A_BATCH, ArrowTable, refusing_damage
from mage_project.utils.readers.formats.arrow_types import marked_as
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.values.notation import Hints

_PROBED_GROUPS = 8


class ParquetFile(ArrowTable):
    def __init__(self, path: Path, reading: ReadingOptions, hints: Hints) -> None:
        self.path = path
        with self._open() as file:
            super().__init__(_schema(file), path.stat().st_size, reading, hints)

    def batches(self) -> Iterator[pa.RecordBatch]:
        with self._open() as file:
            fitting = BYTES_IN_A_BATCH // max(self._repeated_bytes(file), 1)
            rows = batch_rows(file, min(self.rows_in_a_batch, fitting))
            yield from file.iter_batches(rows, use_threads=False)

    def _repeated_bytes(self, file: pq.ParquetFile) -> int:
        """Estimates how much text a row takes from the dictionaries, which the metadata hides.

        It reads a row to get at them: asking for a damaged column's metadata aborts the process.
        """
        columns = map(file.schema.column, range(len(file.schema)))
        names = [c.name for c in columns if c.physical_type == "BYTE_ARRAY" and c.path == c.name]
        if not names:
            return 0
        lengths = dict.fromkeys(names, 0)
        with self._open(read_dictionary=names, metadata=file.metadata) as coded:
            for group in range(0, file.num_row_groups, file.num_row_groups // _PROBED_GROUPS + 1):
                for row in islice(coded.iter_batches(1, [group], names, use_threads=False), 1):
                    for name, values in zip(row.column_names, row.columns, strict=True):
                        lengths[name] = max(lengths[name], _likely_length(values))
        return sum(lengths.values())

    @contextmanager
    def _open(self, **options: Any) -> Iterator[pq.ParquetFile]:
        with (
            refusing_damage("Parquet"),
            self.path.open("rb") as raw,  # Arrow would take a ~ in the name for a home folder
            pq.ParquetFile(
                raw,
                buffer_size=limits.MB,
                pre_buffer=False,
                coerce_int96_timestamp_unit="us",  # nanoseconds end in 2262
                page_checksum_verification=True,
                **options,
            ) as file,
        ):
            yield file


def batch_rows(file: pq.ParquetFile, at_most: int) -> int:
    """Fewer where rows are wide, as with long text."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    row_bytes = max((each.total_byte_size // max(each.num_rows, 1) for each in groups), default=0)
    return max(min(at_most, BYTES_IN_A_BATCH // max(row_bytes, 1)), 1)


def _likely_length(values: pa.Array) -> int:
    """The longest text counts for a part, so a batch is bounded even if all rows repeat it."""
    if not isinstance(values, pa.DictionaryArray):
        return 0
    lengths = pc.binary_length(values.dictionary)
    return int(max(pc.mean(lengths).as_py() or 0, (pc.max(lengths).as_py() or 0) / 8))


def _schema(file: pq.ParquetFile) -> pa.Schema:
    """Returns Arrow's schema, with the logical types that Arrow reads as mere bytes."""
    marks = {}
    variants = re.findall(r"group field_id=\S+ (.+) \(Variant", str(file.schema))
    for column in map(file.schema.column, range(len(file.schema))):
        if column.converted_type == "INTERVAL" and column.path != column.name:
            raise Refused(f"its column {column.path} is a nested interval; write it as text")
        if column.converted_type in ("ENUM", "INTERVAL"):
            marks[column.path] = f"parquet.{column.converted_type.lower()}"
        elif set(column.path.split(".")[:-1]) & set(variants):
            marks[column.path.split(".")[0]] = "parquet.variant"
    schema = file.schema_arrow
    columns = [marked_as(each, marks[each.name]) if each.name in marks else each for each in schema]
    return pa.schema(columns, schema.metadata)

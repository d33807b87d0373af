"""Streams Parquet into a table by binary COPY."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pgpq
import pgpq.encoders
import pgpq.schema
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from psycopg2 import errors, sql

from mage_project.storage.column_types import arrow_schema
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.schema import column_list
from mage_project.utils.console import count_progress
from mage_project.utils.errors import Refused
from mage_project.utils.readers.formats.parquet import batch_rows

# Small enough that the server takes one batch while the next is encoded.
_BATCH_ROWS = 16_384
_SENT_AS = {"uuid": "bytea"}  # which pgpq lacks, and whose binary form is its 16 bytes


def copy_parquet(
    cursor: Cursor,
    path: Path,
    target: sql.Composable,
    types: Mapping[str, str],
    row_groups: Sequence[int] | None = None,
    freeze: bool = False,
) -> int:
    """Sends the file's columns that are in `types`, and returns the rows that the server took."""
    with pq.ParquetFile(path, pre_buffer=False) as file:
        names = [name for name in filled_columns(file.metadata) if name in types]
        schema = arrow_schema({name: _SENT_AS.get(types[name], types[name]) for name in names})
        rows = batch_rows(file, _BATCH_ROWS)
        # Group by group, as a group is small even where a dictionary hides how long its texts are.
        batches = (
            batch
            for group in (range(file.num_row_groups) if row_groups is None else row_groups)
            for batch in file.iter_batches(rows, [group], names, use_threads=False)
        )
        stream = _Stream(_encoded(batches, schema, types))
        statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT binary, FREEZE {})").format(
            target, column_list(names), sql.Literal(freeze)
        )
        try:
            cursor.copy_expert(statement, stream)
        except (errors.ProgramLimitExceeded, errors.DataError) as error:
            cause = error.diag.message_primary
            raise Refused(f"PostgreSQL cannot take one of its rows ({cause})") from None
        finally:
            if stream.failure:
                raise Refused(f"its rows cannot be sent ({stream.failure})")
        return int(cursor.rowcount)


def filled_columns(metadata: pq.FileMetaData) -> list[str]:
    """Most taxi months leave a third of the columns empty, and those need not be sent."""
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    return [
        name
        for position, name in enumerate(metadata.schema.names)
        if any(_null_count(group.column(position)) != group.num_rows for group in groups)
    ]


def _null_count(chunk: pq.ColumnChunkMetaData) -> int | None:
    return chunk.statistics.null_count if chunk.is_stats_set else None


def _encoded(
    batches: Iterator[pa.RecordBatch], schema: pa.Schema, types: Mapping[str, str]
) -> Iterator[bytes]:
    encoders = {
        field.name: pgpq.encoders.LargeStringEncoderBuilder.new_with_output(
            field, pgpq.schema.Jsonb()
        )
        if types[field.name] == "jsonb"
        else pgpq.ArrowToPostgresBinaryEncoder.infer_encoder(field)
        for field in schema
    }
    encoder = pgpq.ArrowToPostgresBinaryEncoder.new_with_encoders(schema, encoders)
    yield encoder.write_header()
    uuids = [name for name in schema.names if types[name] == "uuid"]
    for batch in batches:
        for name in uuids:
            raw = pl.Series(batch[name]).str.replace_all("-", "").str.decode("hex").to_arrow()
            batch = batch.set_column(batch.schema.get_field_index(name), name, raw)
        yield encoder.write_batch(batch if batch.schema == schema else batch.cast(schema))
        count_progress(len(batch))
    yield encoder.finish()


class _Stream:
    """The file that psycopg2 reads from. It would bury a failure of ours in one of its own."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = filter(None, chunks)
        self.failure: Exception | None = None

    def read(self, _size: int = -1) -> bytes:
        try:
            return next(self.chunks, b"")
        except Exception as failure:
            self.failure = failure
            raise

    readline = read

"""Writes Parquet."""

import base64
from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.utils.writers.columns import ResultColumn, Rows
from mage_project.utils.writers.spool import Spool, schema_of, typed_batch

_GROUP_BYTES = 16_000_000


def write(columns: Sequence[ResultColumn], batches: Iterable[Rows], path: Path) -> int:
    spool = Spool.of(columns, batches, path.parent)
    schema, group = schema_of(spool.columns), []
    with pq.ParquetWriter(
        path, schema, compression="zstd", write_page_checksum=True, store_schema=False
    ) as writer:
        writer.add_key_value_metadata({"ARROW:schema": _plain_schema(schema)})
        for texts in spool.texts():
            group.append(pa.record_batch(typed_batch(spool.columns, texts), schema=schema))
            if sum(batch.nbytes for batch in group) >= _GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group.clear()
        if group:
            writer.write_table(pa.Table.from_batches(group))
    return spool.count


def _plain_schema(schema: pa.Schema) -> bytes:
    """The note for Arrow's readers, with JSON as text: Polars 1.30 fails on Arrow's type for it."""
    fields = (each.with_type(pa.string()) if each.type == pa.json_() else each for each in schema)
    return base64.b64encode(pa.schema(fields).serialize())

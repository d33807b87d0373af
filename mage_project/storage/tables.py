"""How a table is declared. DDL, Parquet schema and data dictionary all derive from this."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

# By PostgreSQL's names, and in the order that leaves no padding in its rows.
ARROW_TYPES = {
    "bigint": pa.int64(),
    "double precision": pa.float64(),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
    "time": pa.time64("us"),
    "integer": pa.int32(),
    "date": pa.date32(),
    "smallint": pa.int16(),
    "boolean": pa.bool_(),
    "numeric": pa.large_string(),
    "text": pa.large_string(),
    "jsonb": pa.large_string(),
}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    """What publishers call it in a header, the preferred name first."""


SOURCE_ID = Column("source_id", "bigint", "The source that delivered the row, in meta.sources.")


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    """All but source_id, which every table has."""
    searched_by: tuple[str, ...] = ()
    """Columns that queries filter on and that rows arrive roughly sorted by."""
    schema: str = "raw"

    @cached_property
    def stored_columns(self) -> tuple[Column, ...]:
        return (*self.columns, SOURCE_ID)

    @cached_property
    def arrow_schema(self) -> pa.Schema:
        return pa.schema((column.name, ARROW_TYPES[column.type]) for column in self.stored_columns)


REJECTS = Table(
    "rejects",
    "One row of a source that could not be read.",
    (
        Column("line", "bigint", "Its line in the file, from 1; in Parquet and JSON, its row."),
        Column("reason", "text", "Why it could not be read."),
        Column("text", "text", "The row as delivered."),
    ),
    schema="meta",
)

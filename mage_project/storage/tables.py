"""How a table is declared. DDL, Parquet schema and data dictionary all derive from this."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:  # slow to import, and commands that only read the ledger need neither
    import polars as pl
    import pyarrow as pa


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    """What publishers call it in a header, the preferred name first."""

    @property
    def dtype(self) -> "pl.DataType":
        from mage_project.storage.column_types import polars_type

        return polars_type(self.type)


SOURCE_ID = Column("source_id", "bigint", "The source that delivered the row, in meta.sources.")
PART = Column("_part", "integer", "The partition that holds the row. It has no other meaning.")
POSITION = Column("_row", "bigint", "In a table with a key: the row's place in its source, from 1.")
LAKE_KEY = "source_name"
"""The column that readers of the lake make of its folders' names."""
RESERVED_NAMES = (
    *(SOURCE_ID.name, PART.name, LAKE_KEY),
    *("tableoid", "xmin", "xmax", "cmin", "cmax", "ctid"),  # PostgreSQL has these in every table
)
LONGEST_NAME_BYTES = 63


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    """All but source_id, which each table has. Wide types first leave no padding in a row."""
    searched_by: tuple[str, ...] = ()
    """Columns that queries filter on and that rows arrive roughly sorted by."""
    schema: str = "raw"
    is_partitioned: bool = False
    """Whether its sources can be large enough for partitions of their own."""

    @property
    def full_name(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def folder(self) -> str:
        """Its name as a path that cannot lead anywhere else."""
        return quote(self.name, safe="").replace(".", "%2E")

    @cached_property
    def stored_columns(self) -> tuple[Column, ...]:
        return (*self.columns, SOURCE_ID)

    @cached_property
    def arrow_schema(self) -> "pa.Schema":
        from mage_project.storage.column_types import arrow_schema

        return arrow_schema({column.name: column.type for column in self.stored_columns})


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

SOURCES = Table(
    "sources",
    "One stored source: a taxi month, a recording, a station-month, a delivery.",
    (
        Column("dataset", "text", "The dataset that it belongs to."),
        Column("name", "text", "The publisher's name, or the file's with a mark of its content."),
        Column("location", "text", "The path or URL that it came from."),
        Column(
            "sha256", "text", "The file's checksum; for a folder, that of its files' checksums."
        ),
        Column("rows_read", "bigint", "Always rows_loaded + rows_rejected + rows_filtered."),
        Column("rows_loaded", "bigint", "Trips, passages, readings, zones or vehicles."),
        Column("rows_rejected", "bigint", "Its rows in meta.rejects."),
        Column("rows_filtered", "bigint", "Dropped by transformers; negative if they added rows."),
        Column("loaded_at", "timestamptz", "When its rows were written into this warehouse."),
        Column("read_at", "timestamptz", "When its file was last read."),
        Column("arrived_at", "timestamptz", "Its place in the order of loading, which lasts."),
        Column("first_day", "date", "For trips and readings: the first day, strays aside."),
        Column("last_day", "date", "The last such day."),
        Column("row_counts", "jsonb", 'Its rows by table, such as {"raw.pneuma_points": 60765}.'),
        Column("is_named", "boolean", "Whether a later file of the same name replaces it."),
        Column("pipeline", "text", "The pipeline that loaded it."),
        Column("code", "text", "A checksum of the reader and the transformers that made it."),
        Column("options", "jsonb", 'What it was read with, such as {"station": "8"}.'),
        Column("path", "text", "The file that was read; for a URL, its download."),
        Column("address_key", "text", "Equal for the same path or whole URL."),
        Column("content_key", "text", "Equal for the same bytes, however named or archived."),
        Column("rows_key", "text", "Equal for sources that may hold the same rows."),
    ),
    schema="meta",
)

"""BigQuery's external tables over the bucket."""

from collections.abc import Iterable
from dataclasses import replace

from mage_project.storage.column_types import common_type
from mage_project.storage.gcs.layout import Place
from mage_project.storage.sources import Source
from mage_project.storage.tables import LAKE_KEY, Column, Table

# What BigQuery makes of each type's Parquet form. It reads a timestamp that has no zone as UTC.
_TYPES = {
    "smallint": "INT64",
    "integer": "INT64",
    "bigint": "INT64",
    "double precision": "FLOAT64",
    "timestamp": "TIMESTAMP",
    "timestamptz": "TIMESTAMP",
    "time": "TIME",
    "date": "DATE",
    "boolean": "BOOL",
    "text": "STRING",
    "jsonb": "STRING",
    "uuid": "STRING",
    "bytea": "BYTES",
}


def tables_of(sources: Iterable[Source]) -> list[Table]:
    """Each table that the sources have files in, with every column that any of those has."""
    tables: dict[str, Table] = {}
    for table in (table for source in sources for table in source.checksums):
        types = {column.name: column.type for column in tables.get(table.name, table).columns}
        types |= {c.name: common_type(types.get(c.name, c.type), c.type) for c in table.columns}
        tables[table.name] = replace(table, columns=tuple(Column(*each) for each in types.items()))
    return [tables[name] for name in sorted(tables)]


def external_table(table: Table, place: Place, dataset: str) -> str:
    columns = ",\n".join(f"  {_quoted(c.name)} {_type(c.type)}" for c in table.stored_columns)
    folder = f"{place}/{table.folder}".replace("\\", "\\\\").replace("'", "\\'")
    return (
        f"CREATE OR REPLACE EXTERNAL TABLE {_quoted(dataset)}.{_quoted(table.name)} (\n{columns}\n"
        f") WITH PARTITION COLUMNS ({LAKE_KEY} STRING) OPTIONS (\n"
        f"  format = 'PARQUET',\n"
        f"  uris = ['{folder}/*'],\n"
        f"  hive_partition_uri_prefix = '{folder}'\n"
        f");"
    )


def _quoted(name: str) -> str:
    return "`{}`".format(name.replace("\\", "\\\\").replace("`", "\\`"))


def _type(sql_type: str) -> str:
    return "NUMERIC" if sql_type.startswith("numeric") else _TYPES[sql_type]

"""BigQuery's external tables over the bucket, from the tables' declarations."""

import textwrap

from mage_project.storage.gcs.layout import Place
from mage_project.storage.tables import LAKE_KEY, Table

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


def external_table(table: Table, place: Place, dataset: str) -> str:
    # Wrapping breaks at spaces, so a tilde holds each column's name and type together.
    columns = ", ".join(f"`{each.name}`~{_type(each.type)}" for each in table.stored_columns)
    lines = textwrap.fill(columns, 100, initial_indent="  ", subsequent_indent="  ")
    folder = f"{place}/{table.folder}"
    return (
        f"CREATE OR REPLACE EXTERNAL TABLE {dataset}.{table.name} (\n{lines.replace('~', ' ')}\n"
        f") WITH PARTITION COLUMNS ({LAKE_KEY} STRING) OPTIONS (\n"
        f"  format = 'PARQUET',\n"
        f"  uris = ['{folder}/*'],\n"
        f"  hive_partition_uri_prefix = '{folder}'\n"
        f");"
    )


def _type(sql_type: str) -> str:
    return "NUMERIC" if sql_type.startswith("numeric") else _TYPES[sql_type]

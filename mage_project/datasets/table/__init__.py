"""Any other table: a CSV or Parquet file, under the name that the user gives it."""

from collections.abc import Iterator

import polars as pl

from mage_project.datasets import Batch, Dataset, Delivery, Download, Options, declared_tables
from mage_project.datasets.table.text_types import infer_types
from mage_project.storage.column_types import storable
from mage_project.storage.lake.folder import PARTITION_KEY
from mage_project.storage.tables import REJECTS, SOURCE_ID, SOURCES, Column, Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers import headers
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.tabular import open_tabular

_MAX_NAME_BYTES = 63
# Wayhouse's own columns, and those that PostgreSQL hides in every table.
_TAKEN_NAMES = (SOURCE_ID.name, PARTITION_KEY, "tableoid", "xmin", "xmax", "cmin", "cmax", "ctid")


def parse(delivery: Delivery) -> Iterator[Batch]:
    file = open_tabular(delivery.path, headers.any_header)
    names = dict(zip(file.names, _column_names(file.names), strict=True))
    notes = [f"its column {old} is stored as {new}" for old, new in names.items() if old != new]
    if isinstance(file, DelimitedFile):
        types, remarks = infer_types(file)
        notes += remarks
        conversions = {n: Column(n, t).dtype for n, t in types.items() if t != "text"}
    else:
        types = {
            name: storable(empty)[0]
            for name, empty in pl.DataFrame(schema=file.schema).to_dict().items()
        }
        conversions = {}
    columns = tuple(Column(names[name], types[name]) for name in file.names)
    table = Table(delivery.options.table, "", columns)
    for rows in file.read(dict.fromkeys(file.names) | conversions):
        frame = rows.frame.select(
            storable(rows.frame[old])[1].alias(new) for old, new in names.items()
        )
        yield Batch({table: frame}, rows.read, rows.rejects, notes=notes)


def check_table_name(options: Options) -> None:
    name = options.table
    if not name:
        raise WayhouseError("Name the table to load into, with --table.")
    if len(name.encode(errors="replace")) > _MAX_NAME_BYTES or not name.isprintable():
        raise WayhouseError(f"A table's name is up to {_MAX_NAME_BYTES} bytes of printable text.")
    own = {table.name for table in (*declared_tables(), REJECTS, SOURCES)}
    if name.lower() in own or name.startswith("_"):
        raise WayhouseError(f"The name {name} is kept for Wayhouse's own tables; choose another.")


def published(_: Options) -> list[Download]:
    raise WayhouseError("Name a file or URL to load into the table.")


def _column_names(names: list[str]) -> list[str]:
    """PostgreSQL would cut a long name without a word; this leaves room to number its twins."""
    short = [
        name
        if len(name.encode()) <= _MAX_NAME_BYTES
        else name.encode()[: _MAX_NAME_BYTES - 4].decode(errors="ignore")
        for name in names
    ]
    return headers.distinct_names(short, taken=_TAKEN_NAMES)


DATASET = Dataset("table", (), parse, published, check_options=check_table_name)

"""Any other table: a CSV or Parquet file, under the name that the user gives it."""

from collections.abc import Iterator

import polars as pl

from mage_project.datasets import Batch, Dataset, Delivery, Options
from mage_project.datasets import Download as Download
from mage_project.datasets import declared_tables as declared_tables
from mage_project.datasets.table.text_types import infer_types
from mage_project.storage.column_types import storable
from mage_project.storage.tables import LONGEST_NAME_BYTES, RESERVED_NAMES, Column, Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers import headers
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.tabular import open_tabular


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


def check_options(options: Options) -> None:
    if not options.table:
        raise WayhouseError("Name the table to load into, with --table.")


def _column_names(names: list[str]) -> list[str]:
    """PostgreSQL would cut a long name without a word; this leaves room to number its twins."""
    short = [
        name
        if len(name.encode()) <= LONGEST_NAME_BYTES
        else name.encode()[: LONGEST_NAME_BYTES - 4].decode(errors="ignore")
        for name in names
    ]
    return headers.distinct_names(short, taken=RESERVED_NAMES)


DATASET = Dataset("table", (), parse, check_options=check_options)

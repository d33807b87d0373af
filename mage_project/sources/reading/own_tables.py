"""The columns of a user's table, on which its files must agree before they are stored."""

from collections.abc import Iterable, Mapping

import pyarrow.parquet as pq

from mage_project.services.dbt.runner import dbt_project
from mage_project.settings import Settings
from mage_project.sources.entries import Entry
from mage_project.sources.stored.stock import Stock
from mage_project.storage.column_types import common_type
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.columns import filled_types
from mage_project.storage.tables import LONGEST_NAME_BYTES, REJECTS, SOURCES, Table
from mage_project.utils.errors import WayhouseError


def check_table_name(name: str, declared: Iterable[Table]) -> None:
    if len(name.encode(errors="replace")) > LONGEST_NAME_BYTES or not name.isprintable():
        raise WayhouseError(
            f"A table's name is up to {LONGEST_NAME_BYTES} bytes of printable text."
        )
    if name.lower() in {table.name for table in (*declared, REJECTS, SOURCES)} or name[:1] == "_":
        raise WayhouseError(f"The name {name} is kept for Wayhouse's own tables; choose another.")


def check_mart_name(name: str, settings: Settings) -> None:
    """A table with a key gets a view of its name among the marts."""
    files = (
        *dbt_project(settings).glob("models/**/*.sql"),
        *dbt_project(settings).glob("seeds/*.csv"),
    )
    if name in {file.stem for file in files}:
        raise WayhouseError(f"There is a mart called {name}; choose another name for the table.")


def stored_columns(name: str, stock: Stock, cursor: Cursor | None) -> dict[str, str]:
    """Their types, by their names."""
    if cursor:
        return filled_types(cursor, Table(name, "", ()))
    tables = (table for source in stock.sources for table in source.checksums if table.name == name)
    return merged({column.name: column.type for column in table.columns} for table in tables)


def agreed_columns(stored: Mapping[str, str], entries: Iterable[Entry]) -> dict[str, str]:
    """A stored column never turns into text here, so that only the odd file is refused."""
    agreed = merged([stored, *map(_filled, entries)])
    return agreed | {name: sql_type for name, sql_type in stored.items() if agreed[name] == "text"}


def needs_other_types(entry: Entry, agreed: Mapping[str, str]) -> bool:
    assert entry.main_table
    spellings, filled = {name.casefold(): name for name in agreed}, _filled(entry)
    for column in entry.main_table.columns:
        name = column.name if column.name in agreed else spellings.get(column.name.casefold())
        must_follow = name and (agreed[name] == "text" or column.name not in filled)
        if name and (name != column.name or (must_follow and column.type != agreed[name])):
            return True
    return False


def merged(tables: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The types that hold all the tables' values. Names match in any letter case."""
    types: dict[str, str] = {}
    for table in tables:
        spellings = {name.casefold(): name for name in types if name not in table}
        for given, sql_type in table.items():
            name = given if given in types else spellings.get(given.casefold(), given)
            types[name] = common_type(types.get(name, sql_type), sql_type)
    return types


def _filled(entry: Entry) -> dict[str, str]:
    assert entry.main_table
    names = filled_columns(pq.read_metadata(entry.files[entry.main_table]))
    return {each.name: each.type for each in entry.main_table.columns if each.name in names}

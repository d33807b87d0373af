"""Reads a source's rows back out of the warehouse."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl
import pyarrow as pa
from psycopg2 import sql

from mage_project.storage.column_types import arrow_type
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.schema import column_types, name_of
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused

_ROWS_AT_ONCE = 20_000


def stored_table(cursor: Cursor, full_name: str, declared: Table | None) -> Table:
    """The table with the columns that Wayhouse gave it, in the types that they have by now."""
    table = declared or Table(full_name.removeprefix("raw."), "", ())
    types = column_types(cursor, table)
    made = (marks.notes_of(cursor, name_of(table)) or {}).get("columns", types)
    if lost := [name for name in made if name not in types]:
        raise Refused(f"{full_name} has lost its column {lost[0]}; load its file again")
    known = {column.name for column in table.stored_columns}
    others = (
        Column(n, _known(type_)) for n, type_ in types.items() if n in made and n not in known
    )
    return replace(table, columns=(*table.columns, *others))


def _known(sql_type: str) -> str:
    try:
        arrow_type(sql_type)
    except KeyError:
        return "text"
    return sql_type


def stored_rows(cursor: Cursor, table: Table, source_id: int) -> Iterator[pl.DataFrame]:
    """The table's declared columns. Must be called inside a transaction."""
    fields = [table.arrow_schema.field(column.name) for column in table.columns]
    columns = sql.SQL(", ").join(
        sql.SQL("{}::text" if pa.types.is_large_string(each.type) else "{}").format(
            sql.Identifier(each.name)
        )
        for each in fields
    )
    query = sql.SQL("DECLARE stored NO SCROLL CURSOR FOR SELECT {} FROM {} WHERE source_id = {}")
    cursor.execute(query.format(columns, name_of(table), sql.Literal(source_id)))
    while True:
        cursor.execute(f"FETCH {_ROWS_AT_ONCE} FROM stored")
        if not (rows := cursor.fetchall()):
            break
        by_column = zip(fields, zip(*rows, strict=True), strict=True)
        yield pl.DataFrame(pa.table({f.name: pa.array(values, f.type) for f, values in by_column}))
    cursor.execute("CLOSE stored")

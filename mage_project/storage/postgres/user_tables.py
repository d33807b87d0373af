"""Tables that no dataset declares: they are made, widened and dropped as their files need."""

from contextlib import suppress

from psycopg2 import errors, sql

from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, one_value
from mage_project.storage.postgres.locks import LockTables, between_readers, lock_until_commit
from mage_project.storage.postgres.schema import column_types, create_table, name_of
from mage_project.storage.tables import SOURCE_ID, Column, Table
from mage_project.utils.errors import Refused

_WIDER = {"bigint": "double precision", "date": "timestamp"}
_LARGEST_EXACT_DOUBLE = 2**53


def make_room(cursor: Cursor, table: Table, filled: list[str]) -> None:
    """Makes the table able to take the declared columns, of which `filled` have values."""

    def change(lock_tables: LockTables) -> None:
        lock_until_commit(cursor, "_schema")
        existing = column_types(cursor, table)
        if not existing:
            create_table(cursor, table)
            return
        if SOURCE_ID.name not in existing:
            raise Refused(f"raw.{table.name} exists and is not a table that Wayhouse made")
        changes = [
            alteration
            for column in table.columns
            if column.name in filled or column.name not in existing
            if (alteration := _alteration(cursor, table, column, existing.get(column.name)))
        ]
        if changes:
            lock_tables([name_of(table)])
            alter = sql.SQL("ALTER TABLE {} {}")
            cursor.execute(alter.format(name_of(table), sql.SQL(", ").join(changes)))

    with cursor.connection:
        between_readers(cursor, change)


def drop_if_unused(cursor: Cursor, name: str) -> None:
    """A table that a view or a running query needs is left, empty."""
    table = sql.Identifier("raw", name)
    with suppress(errors.DependentObjectsStillExist, errors.LockNotAvailable), cursor.connection:
        cursor.execute(sql.SQL("LOCK TABLE {} NOWAIT").format(table))
        has_rows = one_value(cursor, sql.SQL("SELECT 1 FROM {} LIMIT 1").format(table))
        if not has_rows and not ledger.is_in_use(cursor, f"raw.{name}"):
            cursor.execute(sql.SQL("DROP TABLE {}").format(table))


def _alteration(
    cursor: Cursor, table: Table, column: Column, stored_type: str | None
) -> sql.Composable | None:
    name, new_type = sql.Identifier(column.name), sql.SQL(column.type)
    if stored_type is None:
        return sql.SQL("ADD {} {}").format(name, new_type)
    if stored_type in (column.type, _WIDER.get(column.type), "text"):
        return None
    if _WIDER.get(stored_type) == column.type and not (
        stored_type == "bigint" and _has_long_integers(cursor, table, name)
    ):
        return sql.SQL("ALTER {} TYPE {}").format(name, new_type)
    raise Refused(
        f"its column {column.name} holds {column.type}, but in raw.{table.name} that is "
        f"{stored_type}; load it into another table, or unload what that one holds"
    )


def _has_long_integers(cursor: Cursor, table: Table, column: sql.Identifier) -> bool:
    query = sql.SQL("SELECT 1 FROM {} WHERE abs({}::numeric) > {} LIMIT 1")
    limit = sql.Literal(_LARGEST_EXACT_DOUBLE)
    return bool(one_value(cursor, query.format(name_of(table), column, limit)))

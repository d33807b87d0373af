"""Adds, replaces and removes whole sources, each in one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from psycopg2 import sql

from mage_project.storage.postgres import ledger, parts
from mage_project.storage.postgres.copy import copy_parquet
from mage_project.storage.postgres.database import Cursor, Database, DatabaseError
from mage_project.storage.postgres.locks import LockTables, between_readers, lock_until_commit
from mage_project.storage.postgres.schema import column_types, name_of
from mage_project.storage.sources import Source, Version, check_replacement, is_stored_as
from mage_project.storage.tables import Table


@dataclass(frozen=True)
class Stored:
    version: Version
    """What PostgreSQL holds these bytes as."""
    is_new: bool
    replaced: Version | None = None


class _AlreadyStored(Exception):
    def __init__(self, twin: Version) -> None:
        self.twin = twin


def store(database: Database, source: Source, files: Mapping[Table, Path], force: bool) -> Stored:
    with database.session() as cursor:
        parts.lock_parts(cursor, source.source_id)
        try:
            return _store(database, cursor, source, files, force)
        except _AlreadyStored as found:
            return Stored(found.twin, is_new=False)


def remove(cursor: Cursor, version: Version) -> list[str]:
    """Returns the tables that it had rows in."""

    def change(lock_tables: LockTables) -> list[str]:
        lock_until_commit(cursor, version.dataset)
        return _remove(cursor, [version], lock_tables)

    with cursor.connection:
        return between_readers(cursor, change)


def _store(
    database: Database, cursor: Cursor, source: Source, files: Mapping[Table, Path], force: bool
) -> Stored:
    outgoing = _outgoing(cursor, source, force)
    # A replacement is stored as its predecessor was, so that one mechanism swaps them.
    is_large = (
        any(parts.attached_parts(cursor, old.source_id) for old in outgoing)
        if outgoing
        else max(source.row_counts.values()) >= parts.ROWS_FOR_A_PART
    )
    new_parts = {
        table: parts.fill_parts(database, source.source_id, table, path)
        for table, path in files.items()
        if is_large and table.schema == "raw"
    }

    def swap(lock_tables: LockTables) -> Stored:
        lock_until_commit(cursor, source.dataset)
        outgoing = _outgoing(cursor, source, force)  # another run may have come first
        _remove(cursor, outgoing, lock_tables)
        for table_parts in new_parts.values():
            for part in table_parts:
                parts.attach(cursor, part)
        ledger.add(cursor, source)
        return Stored(source, is_new=True, replaced=next(iter(outgoing), None))

    with cursor.connection:
        for table, path in files.items():
            if table in new_parts:
                taken = sum(part.rows for part in new_parts[table])
            else:
                taken = copy_parquet(cursor, path, name_of(table), column_types(cursor, table))
            if taken != source.row_counts[table]:
                raise DatabaseError(
                    f"{table.name} took {taken:,} of {source.row_counts[table]:,} rows."
                )
        return between_readers(cursor, swap)


def _outgoing(cursor: Cursor, source: Source, force: bool) -> list[Version]:
    """The versions that the source takes the place of."""
    twin, namesake = ledger.holding(cursor, source.content_key), ledger.named(cursor, source.name)
    if twin and is_stored_as(twin, source.name if source.is_named else None):
        raise _AlreadyStored(twin)
    check_replacement(source, namesake, force)
    return [version for version in (namesake, twin) if version]


def _remove(cursor: Cursor, versions: list[Version], lock_tables: LockTables) -> list[str]:
    old_parts = [part for old in versions for part in parts.attached_parts(cursor, old.source_id)]
    if old_parts:
        # A query that had listed the old parts would find them gone, and not see the new ones.
        lock_tables(list({part.parent.strings: part.parent for part in old_parts}.values()))
    for part in old_parts:
        cursor.execute(sql.SQL("DROP TABLE {}").format(part.name))
    emptied = []
    for old in versions:
        for table in ledger.remove(cursor, old.source_id):
            name = sql.Identifier(*table.split(".", 1))
            delete = sql.SQL("DELETE FROM ONLY {} WHERE source_id = {}")
            cursor.execute(delete.format(name, sql.Literal(old.source_id)))
            emptied.append(table)
    return emptied

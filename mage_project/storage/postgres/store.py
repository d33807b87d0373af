"""Adds, replaces and removes whole sources, each in one transaction."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pyarrow.parquet as pq
from psycopg2 import sql

from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.copy import copy_parquet, filled_columns
from mage_project.storage.postgres.database import Cursor, Database, DatabaseError, transaction
from mage_project.storage.postgres.locks import LockTables, between_readers, lock_dataset
from mage_project.storage.postgres.tables import parts
from mage_project.storage.postgres.tables.columns import fit_table, reshape_emptied
from mage_project.storage.postgres.tables.parts import Part
from mage_project.storage.postgres.tables.schema import column_types, create_table, name_of, named
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table


def store(
    database: Database,
    cursor: Cursor,
    source: Source,
    files: Mapping[Table, Path],
    outgoing: Sequence[Source],
    check: Callable[[], None] = lambda: None,
) -> None:
    """Puts the source in the place of the outgoing ones.

    `check` is called when no other run can change the dataset any more, and may raise.
    """
    types = {
        table: fit_table(cursor, table, filled_columns(pq.read_metadata(path)))
        for table, path in files.items()
    }

    def swap(lock_tables: LockTables) -> None:
        _delete_shared_rows(cursor, outgoing)
        for table, path in files.items():
            if table in new_parts:
                taken = sum(part.rows for part in new_parts[table])
            else:
                taken = copy_parquet(cursor, path, name_of(table), types[table])
            _check_count(source, table, taken)
        lock_dataset(cursor, source.dataset)
        check()
        _drop_parts_and_records(cursor, outgoing, lock_tables)
        for table_parts in new_parts.values():
            for part in table_parts:
                parts.attach(cursor, part)
        ledger.add(cursor, source)

    files = {table: path for table, path in files.items() if source.row_counts[table.full_name]}
    with transaction(cursor):
        rooms = _room_for_parts(cursor, source, [*files], outgoing)
        if rooms:
            parts.lock_loose_parts(cursor, source.source_id)
        new_parts = {
            table: parts.fill_parts(database, source.source_id, table, files[table], room)
            for table, room in rooms.items()
        }
        between_readers(cursor, swap)


def replace_table(
    cursor: Cursor, table: Table, incoming: Sequence[tuple[Source, Mapping[Table, Path]]]
) -> None:
    """Makes the sources all that a table of the user's holds, with the columns of `table`."""

    def swap(lock_tables: LockTables) -> None:
        for dataset in sorted({source.dataset for source, _ in incoming}):
            lock_dataset(cursor, dataset)
        outgoing = ledger.of_table(cursor, table.name)
        _delete_shared_rows(cursor, outgoing)
        _drop_parts_and_records(cursor, outgoing, lock_tables)
        if not column_types(cursor, table):
            create_table(cursor, table)
        reshape_emptied(cursor, table, lock_tables)
        for source, files in incoming:
            for each, path in files.items():
                if source.row_counts[each.full_name]:
                    taken = copy_parquet(cursor, path, name_of(each), column_types(cursor, each))
                    _check_count(source, each, taken)
            ledger.add(cursor, source)

    with transaction(cursor):
        between_readers(cursor, swap)


def remove(cursor: Cursor, source: Source) -> None:
    def change(lock_tables: LockTables) -> None:
        _delete_shared_rows(cursor, [source])
        lock_dataset(cursor, source.dataset)
        _delete_shared_rows(cursor, [source])  # another home may have read it anew meanwhile
        _drop_parts_and_records(cursor, [source], lock_tables)

    with transaction(cursor):
        between_readers(cursor, change)


def _check_count(source: Source, table: Table, taken: int) -> None:
    if taken != (given := source.row_counts[table.full_name]):
        raise DatabaseError(f"{table.full_name} took {taken:,} of {given:,} rows.")


def _room_for_parts(
    cursor: Cursor, source: Source, tables: list[Table], outgoing: Sequence[Source]
) -> dict[Table, int]:
    """The tables in which the source gets parts of its own: all that are partitioned, or none.

    A replacement is stored as its predecessor was. Else a reader could see the rows of both,
    since frozen rows show at once and deleted ones linger in its snapshot.
    """
    held = [old for old in outgoing if ledger.find(cursor, old.name)]
    if not (_parts_of(cursor, held) if held else _is_large(source)):
        return {}
    rooms = {table: parts.room_for_parts(cursor, table) for table in tables}
    partitioned = {table: room for table, room in rooms.items() if room is not None}
    return partitioned if held or all(room > 0 for room in partitioned.values()) else {}


def _is_large(source: Source) -> bool:
    return max(source.row_counts.values()) >= parts.ROWS_FOR_A_PART


def _parts_of(cursor: Cursor, sources: Sequence[Source]) -> list[Part]:
    return [
        part
        for source in sources
        for table in source.raw_tables
        for part in parts.attached_parts(cursor, source.source_id, table)
    ]


def _delete_shared_rows(cursor: Cursor, sources: Sequence[Source]) -> None:
    for source in sources:
        in_parts = {part.table for part in _parts_of(cursor, [source])}
        for table in source.row_counts.keys() - in_parts:
            if ledger.has_rows_of_sources(cursor, table):
                delete = sql.SQL("DELETE FROM {} WHERE source_id = {}")
                cursor.execute(delete.format(named(table), sql.Literal(source.source_id)))


def _drop_parts_and_records(
    cursor: Cursor, sources: Sequence[Source], lock_tables: LockTables
) -> None:
    if old_parts := _parts_of(cursor, sources):
        # A query that had listed the old parts would find them gone, and not see the new ones.
        lock_tables([*map(named, dict.fromkeys(part.table for part in old_parts))])
    for part in old_parts:
        cursor.execute(sql.SQL("DROP TABLE {}").format(part.name))
    for source in sources:
        ledger.remove(cursor, source.source_id)

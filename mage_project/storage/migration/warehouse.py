"""Brings a warehouse of format 1 to format 2, without copying a row.

In format 1 a large source lay in tables of the schema raw_parts, which inherited from its table.
They become partitions, and the table itself becomes the partition that small sources share.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from psycopg2 import sql

from mage_project.storage.format import STORAGE_FORMAT
from mage_project.storage.migration import dependents
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, one_value, transaction
from mage_project.storage.postgres.locks import LockTables, between_readers
from mage_project.storage.postgres.tables import marks, parts
from mage_project.storage.postgres.tables.parts import Part
from mage_project.storage.postgres.tables.schema import (
    LEDGER_RULES,
    SHARED_PART,
    column_definitions,
    column_types,
    create_partitioned,
    describe,
    name_of,
    named,
    partition_name,
)
from mage_project.storage.sources import Source
from mage_project.storage.tables import PART, SOURCES, Table
from mage_project.utils.console import progress, say, waiting_for

# Format 1 had no mark, but gave each of its tables this index.
_OUR_TABLES = """
    SELECT DISTINCT relname FROM pg_index JOIN pg_class ON oid = indrelid
    WHERE relnamespace = to_regnamespace('raw') AND NOT relispartition
      AND pg_get_indexdef(indexrelid) ~ 'USING brin \\(source_id[,)].*autosummarize'"""
_CHILDREN = """
    SELECT relnamespace::regnamespace::text, relname FROM pg_inherits
    JOIN pg_class ON oid = inhrelid WHERE inhparent = %s::regclass AND NOT relispartition"""
_FROM_THE_LAKE = ("options", "path", "rows_key", "first_day", "last_day")


def migrate_warehouse(
    cursor: Cursor, declared: Sequence[Table], in_lake: Mapping[int, Source]
) -> None:
    cursor.execute(_OUR_TABLES)
    by_name = {table.name: table for table in declared}
    tables = [by_name.get(name) or Table(name, "", ()) for (name,) in cursor.fetchall()]
    tables = [table for table in tables if marks.notes_of(cursor, name_of(table)) is None]
    to_partition = [table for table in tables if table.is_partitioned or _children(cursor, table)]
    for table in to_partition:
        dependents.check_rights(cursor, name_of(table))
    _extend_ledger(cursor, in_lake)
    for table in tables:
        stored = (each for source in in_lake.values() for each in source.checksums)
        made = {c.name for each in stored if each.name == table.name for c in each.columns}
        notes = {"columns": sorted(made | column_types(cursor, table).keys())}
        if table in to_partition:
            _partition(cursor, table, notes)
        else:
            with transaction(cursor):
                between_readers(cursor, partial(_mark, cursor, table, notes))
    with transaction(cursor):
        _mark_marts(cursor)
        _drop_raw_parts(cursor)
        cursor.execute("UPDATE meta.format SET is_complete = true")


def _extend_ledger(cursor: Cursor, in_lake: Mapping[int, Source]) -> None:
    """From here on, the release that wrote format 1 leaves the warehouse alone."""

    def change(lock_tables: LockTables) -> None:
        lock_tables([named(f"meta.{name}") for name in ("sources", "rejects", "format")])
        for name in ("sources", "rejects", "format"):
            marks.mark(cursor, named(f"meta.{name}"), {})
        existing = column_types(cursor, SOURCES)
        new = {each.name: each.type for each in SOURCES.columns if each.name not in existing}
        cursor.execute(
            sql.SQL("ALTER TABLE meta.sources {}").format(column_definitions(new, "ADD"))
        )
        cursor.execute(
            f"""UPDATE meta.sources SET
                    rows_filtered = 0, read_at = loaded_at, arrived_at = loaded_at,
                    pipeline = dataset, code = '', options = '{{}}', rows_key = content_key,
                    path = CASE WHEN location LIKE '%://%' THEN '' ELSE location END,
                    address_key = encode(sha256(convert_to(location, 'UTF8')), 'hex');
                UPDATE meta.sources SET options = jsonb_build_object('table', (
                    SELECT substr(min(name), 5) FROM jsonb_object_keys(row_counts) AS name
                    WHERE name LIKE 'raw.%'
                )) WHERE dataset = 'table';
                ALTER TABLE meta.sources DROP CONSTRAINT IF EXISTS sources_check;
                {LEDGER_RULES};
                ALTER TABLE meta.format ADD is_complete boolean DEFAULT false;
                UPDATE meta.format SET version = {STORAGE_FORMAT}"""
        )
        assignments = ", ".join(f"{name} = %s" for name in _FROM_THE_LAKE)
        cursor.executemany(
            f"UPDATE meta.sources SET {assignments} WHERE source_id = %s",
            [ledger.values_of(each, [*_FROM_THE_LAKE, "source_id"]) for each in in_lake.values()],
        )
        describe(cursor, SOURCES)

    if one_value(cursor, "SELECT version FROM meta.format") == 1:
        with transaction(cursor):
            between_readers(cursor, change)


def _partition(cursor: Cursor, table: Table, notes: marks.Notes) -> None:
    """Each child is readied on its own, so that the one change that readers notice is short."""
    old = [name for schema, name in _children(cursor, table) if schema == "raw_parts"]
    if old:
        say(f"Turning the {len(old):,} tables under {table.full_name} into partitions ...")
    with progress(table.full_name, len(old)) as advance:
        for name in old:
            with transaction(cursor):
                between_readers(cursor, partial(_ready_child, cursor, table, name))
            advance()
    with transaction(cursor):
        between_readers(cursor, partial(_swap_in_partitioned, cursor, table, notes))


def _ready_child(cursor: Cursor, table: Table, name: str, lock_tables: LockTables) -> None:
    part = parts.new_part(table.name, source_id=int(name.split("_")[1]))
    lock_tables([sql.Identifier("raw_parts", name)])
    move = sql.SQL("ALTER TABLE raw_parts.{0} SET SCHEMA raw; ALTER TABLE raw.{0} RENAME TO {1}")
    cursor.execute(move.format(sql.Identifier(name), sql.Identifier(part.name.strings[-1])))
    _add_part_column(cursor, part.name, part.number)
    marks.mark(cursor, part.name, {"source_id": part.source_id, "number": part.number})


def _swap_in_partitioned(
    cursor: Cursor, table: Table, notes: marks.Notes, lock_tables: LockTables
) -> None:
    name, shared = name_of(table), partition_name(table.name, SHARED_PART)
    lock_tables([name])
    belongings = dependents.take_belongings(cursor, name)
    children = marks.marked(
        cursor,
        "tgrelid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = %s::regclass)",
        name.as_string(cursor),
    )
    for child in children:
        leave = sql.SQL("ALTER TABLE {} NO INHERIT {}")
        cursor.execute(leave.format(sql.Identifier("raw", child), name))
    rename = sql.SQL("ALTER TABLE {} RENAME TO {}")
    cursor.execute(rename.format(name, sql.Identifier(shared.strings[-1])))
    like = sql.SQL("LIKE {} INCLUDING ALL EXCLUDING INDEXES EXCLUDING IDENTITY").format(shared)
    create_partitioned(cursor, table, like)
    _add_part_column(cursor, shared, SHARED_PART)
    marks.mark(cursor, shared, {})
    marks.mark(cursor, name, notes)
    attach = sql.SQL("ALTER TABLE {} ATTACH PARTITION {} FOR VALUES IN ({})")
    cursor.execute(attach.format(name, shared, sql.Literal(SHARED_PART)))
    for child, about in children.items():
        part = Part(
            sql.Identifier("raw", child), table.full_name, about["source_id"], about["number"]
        )
        parts.attach(cursor, part)
    for statement in belongings:
        cursor.execute(statement)


def _add_part_column(cursor: Cursor, table: sql.Composable, number: int) -> None:
    """With a constant default, so that no row is written."""
    column = f"{PART.name} integer NOT NULL DEFAULT {number:d} CHECK ({PART.name} = {number:d})"
    cursor.execute(sql.SQL("ALTER TABLE {} ADD {}").format(table, sql.SQL(column)))


def _mark(cursor: Cursor, table: Table, notes: marks.Notes, lock_tables: LockTables) -> None:
    lock_tables([name_of(table)])
    marks.mark(cursor, name_of(table), notes)


def _mark_marts(cursor: Cursor) -> None:
    """They are the relations that builds have recorded."""
    if not one_value(cursor, "SELECT to_regclass('staging.built_models')"):
        return
    cursor.execute(
        """SELECT relnamespace::regnamespace::text, relname FROM pg_class
           JOIN staging.built_models ON model = relname
           WHERE relnamespace IN (to_regnamespace('marts'), to_regnamespace('staging'))
             AND relkind IN ('r', 'v') AND pg_has_role(relowner, 'USAGE')"""
    )
    with waiting_for("running queries on the marts to end"):
        for name in cursor.fetchall():
            marks.mark(cursor, sql.Identifier(*name), {})


def _drop_raw_parts(cursor: Cursor) -> None:
    """With the parts that killed loads left there, unless a user has put something in it."""
    cursor.execute(
        r"""SELECT relname FROM pg_class WHERE relnamespace = to_regnamespace('raw_parts')
            AND relkind = 'r' AND relname ~ '^source_\d+_[0-9a-f]{8}$'
            AND oid NOT IN (SELECT inhrelid FROM pg_inherits)"""
    )
    for (name,) in cursor.fetchall():
        cursor.execute(sql.SQL("DROP TABLE raw_parts.{}").format(sql.Identifier(name)))
    cursor.execute(
        """DO $$ BEGIN DROP SCHEMA IF EXISTS raw_parts;
           EXCEPTION WHEN dependent_objects_still_exist THEN NULL; END $$"""
    )


def _children(cursor: Cursor, table: Table) -> list[tuple[str, str]]:
    cursor.execute(_CHILDREN, [name_of(table).as_string(cursor)])
    return cursor.fetchall()

"""A large source lies in partitions of its own, called its parts.

A new table takes rows frozen and, on the private server, with no write-ahead log; several take one
file on several cores; and dropping them removes the source at once. Readers see nothing of them
until they are attached.
"""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from psycopg2 import sql

from mage_project.storage.postgres.copy import copy_parquet, filled_columns
from mage_project.storage.postgres.database import Cursor, Database, one_value, transaction
from mage_project.storage.postgres.locks import lock_until_commit, try_lock
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.schema import (
    column_definitions,
    column_list,
    column_types,
    create_index,
    name_of,
    named,
    partition_name,
)
from mage_project.storage.tables import PART, SOURCE_ID, Table
from mage_project.utils.parallel import THREADS

ROWS_FOR_A_PART = 200_000
MOST_PARTS = 300
"""For a table. A query locks each part, and a stock server has only some thousand locks."""

# One pool for all sources, so that there is one busy connection to a core.
_copying = ThreadPoolExecutor(THREADS)

_COLUMNS = """
    SELECT attname, concat_ws(' ',
        format_type(atttypid, atttypmod),
        'COLLATE ' || nullif(attcollation, 0)::regcollation,
        CASE WHEN attnotnull THEN 'NOT NULL' END,
        CASE attgenerated WHEN '' THEN 'DEFAULT ' ELSE 'GENERATED ALWAYS AS ' END
            || '(' || pg_get_expr(adbin, adrelid) || ')'
            || CASE attgenerated WHEN 's' THEN ' STORED' ELSE '' END)
    FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE attrelid = %(table)s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""
_CHECKS_AND_INDEXES = """
    SELECT format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', %(part)s, conname,
                  pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = %(table)s::regclass AND contype = 'c'
    UNION ALL
    SELECT format('CREATE INDEX ON %%s %%s', %(part)s,
                  substring(pg_get_indexdef(indexrelid) FROM ' USING .*'))
    FROM pg_index WHERE indrelid = %(table)s::regclass AND NOT indisunique"""


@dataclass(frozen=True)
class Part:
    name: sql.Identifier
    table: str
    source_id: int
    number: int = 0
    rows: int = 0


def room_for_parts(cursor: Cursor, table: Table) -> int | None:
    """How many more parts the table should get. None if it is not partitioned."""
    query = """SELECT %s - (SELECT count(*) FROM pg_inherits WHERE inhparent = pg_class.oid)
               FROM pg_class WHERE oid = %s::regclass AND relkind = 'p'"""
    room: int | None = one_value(cursor, query, MOST_PARTS, name_of(table).as_string(cursor))
    return room


def fill_parts(
    database: Database, source_id: int, table: Table, path: Path, room: int
) -> list[Part]:
    """One for each core, until half the room is gone."""
    metadata = pq.read_metadata(path)
    most = THREADS if room * 2 > MOST_PARTS else 1
    count = max(min(most, metadata.num_rows // ROWS_FOR_A_PART, metadata.num_row_groups), 1)
    shares = np.array_split(np.arange(metadata.num_row_groups), count)
    fill = partial(_fill, database, source_id, table, path, filled_columns(metadata))
    fillings = [_copying.submit(fill, share.tolist()) for share in shares]
    for filling in fillings:
        filling.exception()  # none may still be writing when a failure is cleaned up
    return [filling.result() for filling in fillings]


def new_part(table: str, source_id: int) -> Part:
    """Its number is random, since a sequence would start again in a copy of the schema."""
    number = 1 + secrets.randbelow(2**31 - 1)
    return Part(partition_name(table, number), f"raw.{table}", source_id, number)


def attach(cursor: Cursor, part: Part) -> None:
    statement = sql.SQL("ALTER TABLE {} ATTACH PARTITION {} FOR VALUES IN ({})")
    cursor.execute(statement.format(named(part.table), part.name, sql.Literal(part.number)))
    marks.set_notes(cursor, part.name, {"source_id": part.source_id})


def attached_parts(cursor: Cursor, source_id: int, table: str) -> list[Part]:
    of_table = "tgrelid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = to_regclass(%s))"
    return [
        Part(sql.Identifier("raw", name), table, source_id)
        for name, notes in marks.marked(cursor, of_table, named(table).as_string(cursor)).items()
        if notes.get("source_id") == source_id
    ]


def lock_loose_parts(cursor: Cursor, source_id: int) -> None:
    """Until the transaction ends, the source's parts that are not attached yet are in use."""
    lock_until_commit(cursor, f"_parts {source_id}", "another run that is storing the same source")


def drop_abandoned_parts(cursor: Cursor) -> None:
    for name, source_id in loose_parts(cursor).items():
        with transaction(cursor):
            if try_lock(cursor, f"_parts {source_id}") and name in loose_parts(cursor):
                cursor.execute(sql.SQL("DROP TABLE {}").format(sql.Identifier("raw", name)))


def loose_parts(cursor: Cursor) -> dict[str, int]:
    """Those that were never attached, with their sources. One that a user detached is theirs."""
    found = marks.marked(cursor, "relnamespace = to_regnamespace('raw') AND NOT relispartition")
    return {name: notes["source_id"] for name, notes in found.items() if notes.get("is_loose")}


def _fill(
    database: Database,
    source_id: int,
    table: Table,
    path: Path,
    names: list[str],
    row_groups: list[int],
) -> Part:
    """The part gets whatever the table has by now, a user's defaults, checks and indexes too."""
    part = new_part(table.name, source_id)
    with database.session() as cursor:
        # Asked before the transaction, which would otherwise keep a lock on the table.
        both = {"table": name_of(table).as_string(cursor), "part": part.name.as_string(cursor)}
        cursor.execute(_COLUMNS, both)
        columns = dict(cursor.fetchall()) | _constant_columns(part)
        cursor.execute(_CHECKS_AND_INDEXES, both)
        finishing = [statement for (statement,) in cursor.fetchall()]
        types = {n: type_ for n, type_ in column_types(cursor, table).items() if n in names}
        first = {n: columns.pop(n) for n in [*columns] if n in (*names, SOURCE_ID.name, PART.name)}
        if len(types) > 1:  # COPY needs one column
            del types[SOURCE_ID.name]
        with transaction(cursor):
            create = sql.SQL("CREATE TABLE {} ({})")
            cursor.execute(create.format(part.name, column_definitions(first)))
            rows = copy_parquet(cursor, path, part.name, types, row_groups, freeze=True)
            if columns:  # added only now, the empty ones take no time and no room in a row
                added = column_definitions(columns, "ADD")
                cursor.execute(sql.SQL("ALTER TABLE {} {}").format(part.name, added))
            for statement in finishing:
                cursor.execute(statement)
            if table.searched_by:
                create_index(cursor, part.name, table.searched_by)
            marks.mark(cursor, part.name, {"source_id": source_id, "is_loose": True})
            # A small sample gives the planner enough until autovacuum takes a full one.
            cursor.execute("SET LOCAL default_statistics_target = 10")
            searched = column_list([SOURCE_ID.name, *table.searched_by])
            cursor.execute(sql.SQL("ANALYZE {} ({})").format(part.name, searched))
    return replace(part, rows=rows)


def _constant_columns(part: Part) -> dict[str, str]:
    """The checks let a query by source pass the part by, and spare its attaching a scan."""
    constants = {SOURCE_ID: f"{part.source_id:d}::bigint", PART: f"{part.number:d}"}
    return {
        column.name: f"{column.type} NOT NULL DEFAULT {value} CHECK ({column.name} = {value})"
        for column, value in constants.items()
    }

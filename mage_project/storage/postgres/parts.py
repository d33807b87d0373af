"""A large source lies in tables of its own, which inherit from the table that users query.

A new table takes rows frozen and, on the private server, with no write-ahead log; several take one
file on several cores; and dropping them removes the source at once. They are filled apart, and
become visible only when they are attached.
"""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from psycopg2 import sql

from mage_project.storage.postgres.copy import copy_parquet, filled_columns
from mage_project.storage.postgres.database import Cursor, Database, one_value
from mage_project.storage.postgres.schema import (
    PARTS_SCHEMA,
    column_definitions,
    column_list,
    column_types,
    create_index,
    name_of,
)
from mage_project.storage.tables import SOURCE_ID, Table
from mage_project.utils.parallel import THREADS

ROWS_FOR_A_PART = 200_000

# One pool for all sources, so that there is one busy connection to a core.
_copying = ThreadPoolExecutor(THREADS)


@dataclass(frozen=True)
class Part:
    name: sql.Identifier
    parent: sql.Identifier
    rows: int = 0


def fill_parts(database: Database, source_id: int, table: Table, path: Path) -> list[Part]:
    metadata = pq.read_metadata(path)
    count = max(min(THREADS, metadata.num_rows // ROWS_FOR_A_PART, metadata.num_row_groups), 1)
    shares = np.array_split(np.arange(metadata.num_row_groups), count)
    fill = partial(_fill, database, source_id, table, path, filled_columns(metadata))
    fillings = [_copying.submit(fill, share.tolist()) for share in shares]
    for filling in fillings:
        filling.exception()  # none may still be writing when a failure is cleaned up
    return [filling.result() for filling in fillings]


def attach(cursor: Cursor, part: Part) -> None:
    cursor.execute(sql.SQL("ALTER TABLE {} INHERIT {}").format(part.name, part.parent))


def attached_parts(cursor: Cursor, source_id: int) -> list[Part]:
    cursor.execute(
        """SELECT part.relname, parent.relname
           FROM pg_class part
           JOIN pg_inherits ON inhrelid = part.oid
           JOIN pg_class parent ON parent.oid = inhparent
           WHERE part.relnamespace = %s::regnamespace AND starts_with(part.relname, %s)""",
        [PARTS_SCHEMA, f"source_{source_id}_"],
    )
    return [
        Part(sql.Identifier(PARTS_SCHEMA, part), sql.Identifier("raw", parent))
        for part, parent in cursor.fetchall()
    ]


def lock_parts(cursor: Cursor, source_id: int) -> None:
    """For as long as the session lasts, the source's loose parts are in use."""
    cursor.execute("SELECT pg_advisory_lock(%s)", [source_id])


def drop_abandoned_parts(cursor: Cursor) -> None:
    for name in _loose_parts(cursor):
        source_id = int(name.split("_")[1])
        with cursor.connection:
            is_free = one_value(cursor, "SELECT pg_try_advisory_xact_lock(%s)", source_id)
            if is_free and name in _loose_parts(cursor):
                cursor.execute(sql.SQL("DROP TABLE {}").format(sql.Identifier(PARTS_SCHEMA, name)))


def _loose_parts(cursor: Cursor) -> list[str]:
    cursor.execute(
        """SELECT relname FROM pg_class
           WHERE relnamespace = %s::regnamespace AND relkind = 'r'
             AND oid NOT IN (SELECT inhrelid FROM pg_inherits)""",
        [PARTS_SCHEMA],
    )
    return [name for (name,) in cursor.fetchall() if re.fullmatch(r"source_\d+_\w+", name)]


def _fill(
    database: Database,
    source_id: int,
    table: Table,
    path: Path,
    names: list[str],
    row_groups: list[int],
) -> Part:
    name = sql.Identifier(PARTS_SCHEMA, f"source_{source_id}_{uuid.uuid4().hex[:8]}")
    with database.session() as cursor:
        types = column_types(cursor, table)
        filled = {column: type_ for column, type_ in types.items() if column in names}
        empty = {column: type_ for column, type_ in types.items() if column not in names}
        constant = f"bigint DEFAULT {source_id:d} CHECK (source_id = {source_id:d}::bigint)"
        definitions = column_definitions(filled | {SOURCE_ID.name: constant})
        if len(filled) > 1:  # COPY needs one column
            del filled[SOURCE_ID.name]
        with cursor.connection:
            cursor.execute(sql.SQL("CREATE TABLE {} ({})").format(name, definitions))
            rows = copy_parquet(cursor, path, name, filled, row_groups, freeze=True)
            if empty:  # added only now, they take no time and no room in a row
                added = column_definitions(empty, "ADD")
                cursor.execute(sql.SQL("ALTER TABLE {} {}").format(name, added))
            if table.searched_by:
                create_index(cursor, name, table.searched_by)
            # A small sample gives the planner enough until autovacuum takes a full one.
            cursor.execute("SET LOCAL default_statistics_target = 10")
            columns = column_list([SOURCE_ID.name, *table.searched_by])
            cursor.execute(sql.SQL("ANALYZE {} ({})").format(name, columns))
    return Part(name, name_of(table), rows)

"""For a user's table with a key: the view in marts that has the latest row of each key."""

from psycopg2 import sql

from mage_project.storage.postgres.database import Cursor, one_value, transaction
from mage_project.storage.postgres.locks import LockTables, between_readers, lock_schema
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.schema import column_list, column_types
from mage_project.storage.tables import PART, POSITION, Table
from mage_project.utils.errors import Refused

_VIEW = """
    CREATE OR REPLACE VIEW {view} AS
    SELECT {columns} FROM (
        SELECT delivered.*, row_number() OVER (
            PARTITION BY {qualified_key}
            ORDER BY sources.arrived_at DESC NULLS LAST {position}
        ) AS _age
        FROM {table} AS delivered LEFT JOIN meta.sources ON sources.source_id = delivered.source_id
    ) AS aged
    WHERE _age = 1 OR ({key}) IS NULL;
    COMMENT ON VIEW {view} IS {description}"""


def key_of(cursor: Cursor, name: str) -> str:
    """The key that the table was last loaded with, its columns between commas."""
    query = """SELECT options ->> 'key' FROM meta.sources
               WHERE options ->> 'table' = %s AND options ? 'key' ORDER BY read_at DESC LIMIT 1"""
    noted = marks.notes_of(cursor, sql.Identifier("marts", name)) or {}
    return str(one_value(cursor, query, name) or noted.get("key", ""))


def check_name_is_free(cursor: Cursor, name: str) -> None:
    view = sql.Identifier("marts", name)
    exists = one_value(cursor, "SELECT to_regclass(%s)", view.as_string(cursor))
    if exists and "key" not in (marks.notes_of(cursor, view) or {}):
        raise Refused(f"marts.{name} exists and is not the view that Wayhouse makes for a key")


def refresh_keyed_view(cursor: Cursor, name: str) -> None:
    """Makes or redefines the view if the table has a key, and its key or columns have changed."""

    def change(_: LockTables) -> None:
        lock_schema(cursor)
        define_keyed_view(cursor, name, key)

    if key := key_of(cursor, name):
        with transaction(cursor):
            between_readers(cursor, change)


def define_keyed_view(cursor: Cursor, name: str, key: str) -> None:
    view, types = sql.Identifier("marts", name), column_types(cursor, Table(name, "", ()))
    notes, wanted = marks.notes_of(cursor, view), {"key": key, "columns": [*types]}
    if notes == wanted or not set(key.split(",")) <= types.keys():
        return
    check_name_is_free(cursor, name)
    if notes:
        cursor.execute("SET LOCAL lock_timeout = '1s'")  # which `between_readers` tries again
    elif not one_value(cursor, "SELECT to_regnamespace('marts')"):
        cursor.execute("CREATE SCHEMA marts")
    columns = key.split(",")
    cursor.execute(
        sql.SQL(_VIEW).format(
            view=view,
            table=sql.Identifier("raw", name),
            columns=column_list(each for each in types if each not in (PART.name, POSITION.name)),
            key=column_list(columns),
            qualified_key=sql.SQL(", ").join(sql.Identifier("delivered", c) for c in columns),
            position=sql.SQL(f", delivered.{POSITION.name} DESC" * (POSITION.name in types)),
            description=sql.Literal(f"The latest row of each {key} in raw.{name}."),
        )
    )
    (marks.set_notes if notes else marks.mark)(cursor, view, wanted)


def drop_keyed_view(cursor: Cursor, name: str) -> str:
    """Returns the key that it had, if there was one."""
    view = sql.Identifier("marts", name)
    if key := (marks.notes_of(cursor, view) or {}).get("key", ""):
        cursor.execute(sql.SQL("DROP VIEW {}").format(view))
    return str(key)

"""Tells the tables and views that Wayhouse made from anyone else's.

The mark is a trigger that never fires. Unlike a comment it is nothing that users edit, unlike a
constraint it fits views and is not copied by LIKE, and unlike a list of ours it goes wherever
pg_dump takes the table. Its comment holds what Wayhouse notes about the table, as JSON.
The macro `mark_as_ours` does the same for the marts.
"""

import json
from typing import Any

from psycopg2 import sql

from mage_project.storage.postgres.database import Cursor, one_value

Notes = dict[str, Any]

_MARKED = """
    SELECT relname, coalesce(obj_description(pg_trigger.oid, 'pg_trigger'), '{}')::jsonb
    FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
    WHERE tgname = 'made_by_wayhouse'"""


def mark(cursor: Cursor, relation: sql.Composable, notes: Notes) -> None:
    """The replica identity lets rows be deleted where a publication covers the table."""
    statements = """
        CREATE TRIGGER made_by_wayhouse BEFORE UPDATE ON {0} FOR EACH STATEMENT WHEN (false)
        EXECUTE FUNCTION suppress_redundant_updates_trigger();
        SELECT relkind FROM pg_class WHERE oid = {1}::regclass"""
    name = sql.Literal(relation.as_string(cursor))
    if one_value(cursor, sql.SQL(statements).format(relation, name)) != "v":
        cursor.execute(sql.SQL("ALTER TABLE {} REPLICA IDENTITY FULL").format(relation))
    set_notes(cursor, relation, notes)


def set_notes(cursor: Cursor, relation: sql.Composable, notes: Notes) -> None:
    statement = sql.SQL("COMMENT ON TRIGGER made_by_wayhouse ON {} IS {}")
    cursor.execute(statement.format(relation, sql.Literal(json.dumps(notes))))


def notes_of(cursor: Cursor, relation: sql.Composable) -> Notes | None:
    """None if there is no such relation, or it is not ours."""
    found = marked(cursor, "tgrelid = to_regclass(%s)", relation.as_string(cursor))
    return next(iter(found.values()), None)


def marked(cursor: Cursor, condition: str, *parameters: object) -> dict[str, Notes]:
    """The notes of our relations whose row of pg_class meets the condition, by their names."""
    cursor.execute(f"{_MARKED} AND {condition}", parameters)
    return dict(cursor.fetchall())


def our_raw_tables(cursor: Cursor) -> dict[str, Notes]:
    """Without their partitions."""
    found = marked(cursor, "relnamespace = to_regnamespace('raw') AND NOT relispartition")
    return {name: notes for name, notes in found.items() if "source_id" not in notes}

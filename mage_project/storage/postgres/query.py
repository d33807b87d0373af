"""Runs a user's query, and hands over its values as PostgreSQL spells them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

import psycopg2
from psycopg2 import errors, extensions

from mage_project.storage.postgres.database import Cursor

_ROWS_AT_ONCE = 10_000
_AS_SPELLED = extensions.new_type(tuple(extensions.string_types), "SPELLED", lambda text, _: text)


@dataclass(frozen=True)
class Answer:
    header: list[str]
    """Empty for a statement that returns no rows."""
    is_text: list[bool]
    rows: Iterator[tuple[str | None, ...]]


@contextmanager
def run_query(cursor: Cursor, query: str) -> Iterator[Answer]:
    """A single query is fetched bit by bit, so that a whole table can be piped."""
    extensions.register_type(_AS_SPELLED, cursor)
    statement = query.strip().rstrip(";")
    if ";" not in statement and _declare(cursor, statement):

        def fetch() -> list[tuple[str | None, ...]]:
            cursor.execute(f"FETCH {_ROWS_AT_ONCE} FROM answer")
            return cursor.fetchall()

        first = fetch()
        yield _answer(cursor, chain(first, chain.from_iterable(iter(fetch, []))))
        cursor.execute("COMMIT")
    else:
        cursor.execute(query)
        yield _answer(cursor, iter(cursor))


def _declare(cursor: Cursor, statement: str) -> bool:
    try:
        cursor.execute(f"BEGIN; DECLARE answer NO SCROLL CURSOR FOR {statement}")
    except (errors.SyntaxError, errors.FeatureNotSupported):
        cursor.execute("ROLLBACK")
        return False
    return True


def _answer(cursor: Cursor, rows: Iterator[tuple[str | None, ...]]) -> Answer:
    columns = cursor.description or ()
    is_text = [column.type_code != psycopg2.NUMBER for column in columns]
    return Answer([column.name for column in columns], is_text, rows)

"""Runs a user's query or script, and hands over the values as PostgreSQL spells them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain

from psycopg2 import errors, extensions

from mage_project.storage.postgres.database import Cursor, one_value
from mage_project.storage.postgres.statements import split_statements
from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import ResultColumn, Rows

_FIRST_ROWS, _MOST_ROWS, _BYTES_AT_ONCE = 10, 10_000, 4_000_000
_AS_SPELLED = extensions.new_type(tuple(extensions.string_types), "SPELLED", lambda text, _: text)
_QUERY = re.compile(r"\(|(select|with|values|table)\b", re.IGNORECASE)
# PostgreSQL's fixed numbers for each type, and for an array of it. Any other type is text here.
_TYPES = {
    "text": (25, 1009),
    "varchar": (1043, 1015),
    "boolean": (16, 1000),
    "smallint": (21, 1005),
    "integer": (23, 1007),
    "bigint": (20, 1016),
    "real": (700, 1021),
    "double precision": (701, 1022),
    "numeric": (1700, 1231),
    "date": (1082, 1182),
    "time": (1083, 1183),
    "timestamp": (1114, 1115),
    "timestamptz": (1184, 1185),
    "interval": (1186, 1187),
    "bytea": (17, 1001),
    "json": (114, 199),
    "jsonb": (3802, 3807),
}
_BY_NUMBER = {number: (name, number == pair[1]) for name, pair in _TYPES.items() for number in pair}
# LOCAL, since behind a pooler the session goes on to another client.
_SETTINGS = """
    SET LOCAL search_path = {path}, marts; SET LOCAL cursor_tuple_fraction = 1;
    SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres;
    SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex"""


@dataclass(frozen=True)
class Answer:
    columns: list[ResultColumn]
    """Empty for a statement that returns no rows."""
    batches: Iterator[Rows]
    status: str
    """What PostgreSQL says it did, such as DELETE 3."""

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def is_text(self) -> list[bool]:
        return [not column.is_number for column in self.columns]

    @property
    def rows(self) -> Iterator[tuple[str | None, ...]]:
        return chain.from_iterable(self.batches)


@contextmanager
def run_query(cursor: Cursor, script: str) -> Iterator[Answer]:
    """Yields the last statement's answer, and commits once that has been used without an error.

    A query is fetched bit by bit, so that a whole table can be written out.
    """
    if "\0" in script:
        raise WayhouseError("The query holds a NUL character, which SQL cannot.")
    if not (statements := split_statements(script)):
        raise WayhouseError("The query is empty.")
    extensions.register_type(_AS_SPELLED, cursor)
    ours_to_commit = True
    for statement in statements[:-1]:
        _execute(cursor, statement)
        has_begun = cursor.statusmessage in ("BEGIN", "START TRANSACTION")
        ours_to_commit = (ours_to_commit and not has_begun) or _is_idle(cursor)
    if _QUERY.match(statements[-1]) and _declare(cursor, statements[-1]):
        first = _fetch(cursor, _FIRST_ROWS)
        yield Answer(_columns(cursor), _batches(cursor, first), "SELECT")
    else:
        _execute(cursor, statements[-1])
        batches = iter(lambda: cursor.fetchmany(_MOST_ROWS), [])
        yield Answer(_columns(cursor), batches, cursor.statusmessage or "")
    if not _is_idle(cursor):
        cursor.execute("COMMIT" if ours_to_commit else "ROLLBACK")


def _execute(cursor: Cursor, statement: str) -> None:
    """VACUUM and its like refuse a transaction, so they get none, unless one is under way."""
    is_first = _begin(cursor)
    try:
        cursor.execute(statement)
    except (errors.ActiveSqlTransaction, errors.InvalidTransactionTermination):
        if not is_first:
            raise
        cursor.execute("ROLLBACK")
        cursor.execute(statement)


def _begin(cursor: Cursor) -> bool:
    """Starts a transaction in which marts need no schema. False if one is under way."""
    if not _is_idle(cursor):
        return False
    path = one_value(cursor, "BEGIN; SHOW search_path")
    cursor.execute(_SETTINGS.format(path="''" if path in ("", '""') else _literals(path)))
    return True


def _literals(path: str) -> str:
    """The setting may hold names such as $user without the quotes that SET needs."""
    names = re.findall(r'(?:"[^"]*")+|[^\s,]+', path)
    return ", ".join(name if name.startswith('"') else f'"{name.lower()}"' for name in names)


def _is_idle(cursor: Cursor) -> bool:
    return cursor.connection.get_transaction_status() == extensions.TRANSACTION_STATUS_IDLE


def _declare(cursor: Cursor, query: str) -> bool:
    """False for a query that also writes, which no cursor takes."""
    _begin(cursor)
    cursor.execute("SAVEPOINT before_answer")
    try:
        cursor.execute(f"DECLARE answer NO SCROLL CURSOR FOR {query}")
    except (errors.SyntaxError, errors.FeatureNotSupported):
        cursor.execute("ROLLBACK TO before_answer")
        return False
    return True


def _fetch(cursor: Cursor, count: int) -> Rows:
    cursor.execute(f"FETCH {count} FROM answer")
    return cursor.fetchall()


def _batches(cursor: Cursor, rows: Rows) -> Iterator[Rows]:
    """Takes fewer rows at a time where they are long, as shapes are."""
    while rows:
        yield rows
        sample = rows[:: len(rows) // 100 + 1]
        row_bytes = sum(len(value or "") + 1 for row in sample for value in row) // len(sample)
        rows = _fetch(cursor, min(_BYTES_AT_ONCE // (row_bytes + 1) + 1, _MOST_ROWS))
    # If nothing was changed, loads need not wait for our locks while a file is being written.
    if one_value(cursor, "SELECT txid_current_if_assigned()") is None:
        cursor.execute("COMMIT")


def _columns(cursor: Cursor) -> list[ResultColumn]:
    columns = []
    for column in cursor.description or ():
        type_, is_array = _BY_NUMBER.get(column.type_code, ("text", False))
        digits, decimals = column.precision or 0, column.scale or 0
        is_declared = type_ == "numeric" and decimals <= digits <= 38
        size = (digits, decimals) if is_declared else (0, 0)
        columns.append(ResultColumn(column.name, type_, is_array, *size))
    return columns

"""Locks that keep Wayhouse's runs in order without ever failing a reader."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from psycopg2 import errors, sql
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_random

from mage_project.storage.postgres.database import Cursor
from mage_project.utils.console import say

Result = TypeVar("Result")
LockTables = Callable[[Sequence[sql.Composable]], None]

_KEY = "hashtext('wayhouse'), hashtext(%s)"
_FIRST_WAIT_MS, _LONGEST_WAIT_MS = 100, 3000


def lock_until_commit(cursor: Cursor, name: str) -> None:
    cursor.execute(f"SELECT pg_advisory_xact_lock({_KEY})", [name])


@contextmanager
def locked(cursor: Cursor, name: str) -> Iterator[None]:
    """Under a dataset's name, this keeps its sources from being added, replaced or removed."""
    cursor.execute(f"SELECT pg_advisory_lock({_KEY})", [name])
    try:
        yield
    finally:
        if not cursor.connection.closed:
            cursor.execute(f"SELECT pg_advisory_unlock({_KEY})", [name])


def between_readers(cursor: Cursor, change: Callable[[LockTables], Result]) -> Result:
    """Inside a transaction, makes a change that may need some tables all to itself.

    A waiting lock holds up every later query, so the wait is short and is tried again. Only one
    table is ever waited for, so a query that joins several cannot be caught in a deadlock.
    """

    def lock_tables(tables: Sequence[sql.Composable]) -> None:
        tries = retrying.statistics["attempt_number"]
        patience = min(_FIRST_WAIT_MS * tries, _LONGEST_WAIT_MS)
        cursor.execute("SET LOCAL lock_timeout = %s", [patience])
        for turn in range(len(tables)):
            lock = sql.SQL("LOCK TABLE ONLY {} NOWAIT" if turn else "LOCK TABLE ONLY {}")
            cursor.execute(lock.format(tables[(tries + turn) % len(tables)]))
        cursor.execute("SET LOCAL lock_timeout = DEFAULT")

    def step_back(state: RetryCallState) -> None:
        cursor.execute("ROLLBACK TO SAVEPOINT unlocked")
        if state.attempt_number == 5:
            say("Waiting for running queries and open transactions on the tables to end ...")

    cursor.execute("SAVEPOINT unlocked")
    retrying = Retrying(
        retry=retry_if_exception_type((errors.LockNotAvailable, errors.DeadlockDetected)),
        wait=wait_random(0.2, 1),
        before_sleep=step_back,
    )
    return retrying(change, lock_tables)

"""Locks that keep Wayhouse's runs in order without ever failing a reader."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from psycopg2 import errors, sql
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_random

from mage_project.storage.postgres.database import Cursor, one_value
from mage_project.utils.console import say, waiting_for

Result = TypeVar("Result")
LockTables = Callable[[Sequence[sql.Composable]], None]

_KEY = "hashtext('wayhouse'), hashtext(%s)"
_FIRST_WAIT_MS, _LONGEST_WAIT_MS = 100, 3000


def lock_until_commit(cursor: Cursor, name: str, holder: str) -> None:
    """`holder` says who may be holding the lock, for a user who has to wait."""
    if not try_lock(cursor, name):
        with waiting_for(holder):
            cursor.execute(f"SELECT pg_advisory_xact_lock({_KEY})", [name])


def try_lock(cursor: Cursor, name: str) -> bool:
    return bool(one_value(cursor, f"SELECT pg_try_advisory_xact_lock({_KEY})", name))


def lock_dataset(cursor: Cursor, dataset: str) -> None:
    """Keeps the dataset's sources from being added, replaced or removed."""
    lock_until_commit(cursor, dataset, f"a build of the marts, or another run of {dataset}")


def lock_schema(cursor: Cursor) -> None:
    lock_until_commit(cursor, "_schema", "another run that is changing the warehouse's tables")


def between_readers(cursor: Cursor, change: Callable[[LockTables], Result]) -> Result:
    """Inside a transaction, makes a change that may need some tables all to itself.

    A waiting lock holds up every later query, so the wait is short and is tried again. Only one
    table is ever waited for, so a query that joins several cannot be caught in a deadlock.
    """

    def lock_tables(tables: Sequence[sql.Composable]) -> None:
        wanted[:] = [table.as_string(cursor) for table in tables]
        tries = retrying.statistics["attempt_number"]
        patience = min(_FIRST_WAIT_MS * tries, _LONGEST_WAIT_MS)
        cursor.execute("SET LOCAL lock_timeout = %s", [patience])
        for turn in range(len(tables)):
            lock = sql.SQL("LOCK TABLE ONLY {} NOWAIT" if turn else "LOCK TABLE ONLY {}")
            cursor.execute(lock.format(tables[(tries + turn) % len(tables)]))
        cursor.execute("SET LOCAL lock_timeout = 0")

    def step_back(state: RetryCallState) -> None:
        cursor.execute("ROLLBACK TO SAVEPOINT unlocked")
        if state.attempt_number == 5:
            say(f"Waiting for {_users_of(cursor, wanted)} to end ...")

    wanted: list[str] = []
    cursor.execute("SAVEPOINT unlocked")
    retrying = Retrying(
        retry=retry_if_exception_type((errors.LockNotAvailable, errors.DeadlockDetected)),
        wait=wait_random(0.2, 1),
        before_sleep=step_back,
    )
    return retrying(change, lock_tables)


def _users_of(cursor: Cursor, tables: list[str]) -> str:
    query = """SELECT string_agg(DISTINCT concat_ws(', ', 'process ' || pid, usename,
                                                    nullif(application_name, '')), '; ')
               FROM pg_locks JOIN pg_stat_activity USING (pid)
               WHERE relation = ANY(%s::regclass[]) AND datname = current_database()
                 AND granted AND pid <> pg_backend_pid()"""
    names, who = ", ".join(tables).replace('"', ""), one_value(cursor, query, tables)
    return f"running queries and open transactions on {names or 'the tables'}" + (
        f" ({who})" if who else ""
    )

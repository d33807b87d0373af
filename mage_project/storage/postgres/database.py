"""Connections, and PostgreSQL's errors as sentences."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlencode

import psycopg2
from psycopg2.errors import DiskFull
from psycopg2.extensions import cursor as Cursor

from mage_project.storage.format import check_format
from mage_project.utils.errors import TemporaryError

__all__ = [
    "Cursor",
    "Database",
    "DatabaseError",
    "needs_migration",
    "one_value",
    "storage_format",
    "transaction",
]


class DatabaseError(TemporaryError):
    pass


@dataclass(frozen=True)
class Database:
    host: str
    port: int
    dbname: str
    user: str
    password: str = field(repr=False)
    parameters: tuple[tuple[str, str], ...] = ()
    """Further ones of libpq's, such as sslmode."""

    @property
    def login(self) -> dict[str, str]:
        names = ("host", "port", "dbname", "user", "password")
        return {name: str(getattr(self, name)) for name in names}

    @property
    def libpq_environment(self) -> dict[str, str]:
        """The further parameters, for programs that take only the login."""
        return {f"PG{name.replace('_', '').upper()}": value for name, value in self.parameters}

    @property
    def url(self) -> str:
        user, password, dbname = (
            quote(p, safe="") for p in (self.user, self.password, self.dbname)
        )
        host = f"[{self.host}]" if ":" in self.host else quote(self.host, safe="")
        query = urlencode(self.parameters, quote_via=quote)
        return f"postgresql://{user}:{password}@{host}:{self.port}/{dbname}?{query}".rstrip("?")

    def __str__(self) -> str:
        return f"PostgreSQL at {self.host}:{self.port}"

    @contextmanager
    def session(self) -> Iterator[Cursor]:
        """In autocommit. No lock or setting outlasts a `transaction`, so poolers work."""
        usual = {"application_name": "wayhouse", "connect_timeout": "10", "keepalives_idle": "30"}
        try:
            given = usual | dict(self.parameters) | self.login
            connection = psycopg2.connect(**given | {"client_encoding": "utf8"})
        except psycopg2.Error as error:
            raise DatabaseError(self._why_not_connected(error)) from None
        with closing(connection):
            connection.autocommit = True
            try:
                yield connection.cursor()
            except psycopg2.Error as error:
                raise DatabaseError(self._why_failed(error, bool(connection.closed))) from error

    def _why_failed(self, error: psycopg2.Error, is_disconnected: bool) -> str:
        # Its words for a block that only half fitted do not name the cause; a panic has no code.
        if isinstance(error, DiskFull) or (is_disconnected and "No space left" in str(error)):
            return f"No space left on the disk of {self}."
        if is_disconnected:
            return f"The connection to {self} was lost."
        return f"PostgreSQL says: {error.diag.message_primary or str(error).strip()}."

    def _why_not_connected(self, error: psycopg2.Error) -> str:
        reason = str(error).splitlines()[0].split("failed: ", 1)[-1].removeprefix("FATAL:").strip()
        if "password" in reason:
            return (
                f"{self} did not accept the password of user {self.user}; "
                "check POSTGRES_USER and POSTGRES_PASSWORD."
            )
        if "SSL" in reason or "encryption" in reason or "certificate" in reason:
            return f"Cannot connect to {self} ({reason}); check POSTGRES_SSLMODE."
        if "does not exist" in reason:
            return f"{self} says that {reason}; check POSTGRES_DBNAME and POSTGRES_USER."
        return f"Cannot connect to {self} ({reason}); check POSTGRES_HOST and POSTGRES_PORT."


@contextmanager
def transaction(cursor: Cursor) -> Iterator[None]:
    """Lifts the server's time-outs, which are meant for queries and would cut a large load."""
    with cursor.connection:
        cursor.execute(
            """SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
               SET LOCAL idle_in_transaction_session_timeout = 0"""
        )
        yield


def one_value(cursor: Cursor, query: Any, *parameters: object) -> Any:
    cursor.execute(query, parameters or None)
    row = cursor.fetchone()
    return row[0] if row else None


def storage_format(cursor: Cursor) -> int | None:
    """None where Wayhouse has stored nothing yet. A newer format than ours is an error."""
    if not one_value(cursor, "SELECT to_regclass('meta.format')"):
        return None
    found: int = one_value(cursor, "SELECT version FROM meta.format")
    check_format(found, f"The warehouse {cursor.connection.info.dbname}")
    return found


def needs_migration(cursor: Cursor) -> bool:
    """Also where one was begun, which older releases are locked out by."""
    query = "SELECT to_jsonb(format) ->> 'is_complete' FROM meta.format"
    return storage_format(cursor) is not None and one_value(cursor, query) != "true"

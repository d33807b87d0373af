"""How Superset connects to the warehouse: with its password, a time-out, and no plumbing shown."""

import os
from typing import Any

from psycopg2.extensions import STATUS_READY, cursor
from sqlalchemy import text
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg2 import PGDialect_psycopg2
from sqlalchemy.engine import URL, make_url

_PLUMBING = ("_part", "_row")

registry.register("postgresql.wayhouse", __name__, "WarehouseDialect")


def complete(url: URL, options: dict[str, Any], *_: object) -> tuple[URL, dict[str, Any]]:
    """Adds the warehouse's password at each connection, so that Superset never stores it."""
    ours = make_url(os.environ["WAYHOUSE_READER_URL"])
    is_ours = (url.host, url.port, url.username) == (ours.host, ours.port, ours.username)
    if not is_ours or url.query:  # a query can name another host
        return url, options
    options.setdefault("connect_args", {})["cursor_factory"] = TimedCursor
    return ours.set(drivername="postgresql+wayhouse", database=url.database), options


class TimedCursor(cursor):
    """Sets the time-out in each transaction, since poolers keep no setting of a connection."""

    def execute(self, query: Any, parameters: Any = None) -> None:
        if self.connection.status == STATUS_READY:
            seconds = int(os.environ["WAYHOUSE_QUERY_TIMEOUT"])
            cursor(self.connection).execute("SET LOCAL statement_timeout = %s", [f"{seconds}s"])
        super().execute(query, parameters)


class WarehouseDialect(PGDialect_psycopg2):
    """Lists neither partitions nor the columns by which Wayhouse places and orders rows."""

    supports_statement_cache = True

    def get_table_names(self, connection: Any, schema: str | None = None, **_: Any) -> list[str]:
        query = """SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
                   WHERE nspname = :schema AND relkind IN ('r', 'p') AND NOT relispartition"""
        schema = schema or self.default_schema_name
        return connection.execute(text(query), {"schema": schema}).scalars().all()

    def get_columns(self, *arguments: Any, **options: Any) -> list[Any]:
        columns = super().get_columns(*arguments, **options)
        return [column for column in columns if column["name"] not in _PLUMBING]

"""meta.sources: which version of each source PostgreSQL holds."""

from dataclasses import fields

from psycopg2.extras import Json

from mage_project.storage.postgres.database import Cursor, one_value
from mage_project.storage.sources import Source, Version

_VERSION_FIELDS = [field.name for field in fields(Version)]
_SOURCE_FIELDS = [*_VERSION_FIELDS, "location", "sha256", "rows_read", "rows_rejected"]


def versions(cursor: Cursor) -> list[Version]:
    return _versions(cursor, "true")


def named(cursor: Cursor, name: str) -> Version | None:
    return next(iter(_versions(cursor, "name = %s", name)), None)


def holding(cursor: Cursor, content_key: str) -> Version | None:
    return next(iter(_versions(cursor, "content_key = %s", content_key)), None)


def locations(cursor: Cursor) -> dict[str, str]:
    cursor.execute("SELECT name, location FROM meta.sources")
    return dict(cursor.fetchall())


def is_in_use(cursor: Cursor, table: str) -> bool:
    return bool(one_value(cursor, "SELECT 1 FROM meta.sources WHERE row_counts ? %s", table))


def add(cursor: Cursor, source: Source) -> None:
    row_counts = {f"{table.schema}.{table.name}": n for table, n in source.row_counts.items()}
    cursor.execute(
        f"INSERT INTO meta.sources ({', '.join(_SOURCE_FIELDS)}, row_counts, loaded_at, arrived_at)"
        f"VALUES ({'%s, ' * len(_SOURCE_FIELDS)} %s, clock_timestamp(), now())",
        [*(getattr(source, name) for name in _SOURCE_FIELDS), Json(row_counts)],
    )


def remove(cursor: Cursor, source_id: int) -> list[str]:
    """Returns the tables that have rows of it, as `schema.name`."""
    query = "DELETE FROM meta.sources WHERE source_id = %s RETURNING row_counts"
    return list(one_value(cursor, query, source_id) or {})


def _versions(cursor: Cursor, condition: str, *parameters: str) -> list[Version]:
    query = f"SELECT {', '.join(_VERSION_FIELDS)} FROM meta.sources WHERE {condition}"
    cursor.execute(query, parameters)
    return [Version(**dict(zip(_VERSION_FIELDS, row, strict=True))) for row in cursor.fetchall()]

"""The schema meta: which sources the warehouse holds, has given up, and has refused."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime

from psycopg2 import sql
from psycopg2.extras import Json

from mage_project.storage.drift import Ledger
from mage_project.storage.postgres.database import Cursor, one_value, transaction
from mage_project.storage.postgres.tables.schema import named
from mage_project.storage.sources import Source
from mage_project.storage.tables import SOURCES

FIELDS = [column.name for column in SOURCES.stored_columns if column.name != "loaded_at"]
RELATING = ("name", "content_key", "address_key", "rows_key")
_HAS_SOURCE_ID = (
    "SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(%s) AND attname = 'source_id'"
)


def read(cursor: Cursor) -> Ledger:
    sources = {source.name: source for source in _sources(cursor, "true")}
    cursor.execute("SELECT source_id, unloaded_at FROM meta.unloaded")
    return Ledger(sources, dict(cursor.fetchall()))


def find(cursor: Cursor, name: str) -> Source | None:
    return next(iter(_sources(cursor, "name = %s", name)), None)


def of_table(cursor: Cursor, name: str) -> list[Source]:
    """The sources of a table of the user's."""
    return _sources(cursor, "options ->> 'table' = %s", name)


def related_to(cursor: Cursor, source: Source) -> list[Source]:
    """Those that share its name, its bytes, its address or perhaps its rows."""
    keys = [key for key in RELATING if key != "address_key" or not source.is_named]
    condition = " OR ".join(f"{key} = %s" for key in keys)
    return _sources(cursor, condition, *(getattr(source, key) for key in keys))


def is_in_use(cursor: Cursor, table: str) -> bool:
    return bool(one_value(cursor, "SELECT 1 FROM meta.sources WHERE row_counts ? %s", table))


def add(cursor: Cursor, source: Source) -> None:
    cursor.execute(
        f"""INSERT INTO meta.sources ({", ".join(FIELDS)}, loaded_at)
            VALUES ({"%s, " * len(FIELDS)} clock_timestamp());
            DELETE FROM meta.unloaded WHERE source_id = {source.source_id:d}""",
        values_of(source, FIELDS),
    )


def values_of(source: Source, fields: Iterable[str]) -> list[object]:
    values = (getattr(source, name) for name in fields)
    return [Json(value) if isinstance(value, dict) else value for value in values]


def remove(cursor: Cursor, source_id: int) -> None:
    cursor.execute(
        """DELETE FROM meta.sources WHERE source_id = %(id)s;
           INSERT INTO meta.unloaded VALUES (%(id)s, %(now)s)
           ON CONFLICT (source_id) DO UPDATE SET unloaded_at = %(now)s""",
        {"id": source_id, "now": datetime.now(UTC)},
    )


def count_rows(cursor: Cursor, table: str, source_ids: Collection[int] = ()) -> dict[int, int]:
    """By source: those named, or else all. Rows that a user added with no source are left out."""
    if not has_rows_of_sources(cursor, table):
        return {}
    wanted = sql.SQL("IN {}").format(sql.Literal(tuple(source_ids)))
    query = sql.SQL("SELECT source_id, count(*) FROM {} WHERE source_id {} GROUP BY 1")
    cursor.execute(query.format(named(table), wanted if source_ids else sql.SQL("IS NOT NULL")))
    return dict(cursor.fetchall())


def has_rows_of_sources(cursor: Cursor, table: str) -> bool:
    """False if someone has dropped the table, or put another in its place."""
    return bool(one_value(cursor, _HAS_SOURCE_ID, named(table).as_string(cursor)))


def damage(cursor: Cursor, sources: Iterable[Source]) -> dict[str, str]:
    """What is wrong with each source whose rows in the tables are not those of the ledger."""
    by_table = defaultdict(list)
    for source in sources:
        for table in source.row_counts:
            by_table[table].append(source)
    problems = {}
    for table, holders in by_table.items():
        counts = count_rows(cursor, table, [source.source_id for source in holders])
        for source in holders:
            found, expected = counts.get(source.source_id, 0), source.row_counts[table]
            if found != expected:
                problems[source.name] = f"{table} has {found:,} of its {expected:,} rows"
    return problems


def makers(cursor: Cursor) -> list[tuple[str, str]]:
    """Each pipeline that has stored sources, with their dataset."""
    cursor.execute("SELECT DISTINCT pipeline, dataset FROM meta.sources")
    return cursor.fetchall()


def note_code(cursor: Cursor, codes: Mapping[tuple[str, str], str]) -> None:
    """By pipeline and dataset, for those who can only see the warehouse."""
    cursor.executemany(
        """INSERT INTO meta.pipelines VALUES (%s, %s, %s, now())
           ON CONFLICT (pipeline, dataset)
           DO UPDATE SET code = excluded.code, checked_at = now()""",
        [(*maker, code) for maker, code in codes.items()],
    )


def refusals(cursor: Cursor) -> list[tuple[str, str, str]]:
    """Each file's dataset, location and reason."""
    cursor.execute("SELECT dataset, location, reason FROM meta.refusals ORDER BY refused_at")
    return cursor.fetchall()


def set_refusals(cursor: Cursor, dataset: str, reasons: Mapping[str, str | None]) -> None:
    """By location. None clears an earlier refusal."""
    refused = {location: reason for location, reason in reasons.items() if reason}
    with transaction(cursor):
        cursor.execute(
            """DELETE FROM meta.refusals WHERE dataset = %s AND location = ANY(%s);
               INSERT INTO meta.refusals SELECT %s, *, now() FROM unnest(%s::text[], %s::text[])""",
            [dataset, [*reasons], dataset, [*refused], [*refused.values()]],
        )


def _sources(cursor: Cursor, condition: str, *parameters: str) -> list[Source]:
    query = f"SELECT {', '.join(FIELDS)} FROM meta.sources WHERE {condition} ORDER BY arrived_at"
    cursor.execute(query, parameters)
    return [Source(**dict(zip(FIELDS, row, strict=True))) for row in cursor.fetchall()]

"""staging.built_datasets: what each dataset's marts were last built from."""

from mage_project.storage.postgres.database import Cursor, one_value

_RELATIONS = """
    SELECT array_agg(nspname || '.' || relname) FROM pg_class
    JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname IN ('staging', 'marts') AND relkind IN ('r', 'v')"""
_SOURCES = """
    SELECT md5(coalesce(
        string_agg(source_id || ' ' || extract(epoch FROM loaded_at), ',' ORDER BY source_id), ''
    )) FROM meta.sources WHERE dataset = %s"""


def is_current(cursor: Cursor, dataset: str, project: str) -> bool:
    """Whether a build of these sources by this project succeeded, and nothing was dropped since."""
    query = f"""SELECT project = %s AND sources = ({_SOURCES}) AND relations <@ ({_RELATIONS})
                FROM staging.built_datasets WHERE dataset = %s"""
    return _has_records(cursor) and bool(one_value(cursor, query, project, dataset, dataset))


def forget(cursor: Cursor, datasets: list[str]) -> None:
    if _has_records(cursor):
        cursor.execute("DELETE FROM staging.built_datasets WHERE dataset = ANY(%s)", [datasets])


def record(cursor: Cursor, dataset: str, project: str) -> None:
    cursor.execute(
        f"""CREATE TABLE IF NOT EXISTS staging.built_datasets
                (dataset text PRIMARY KEY, project text, sources text, relations text[]);
            INSERT INTO staging.built_datasets VALUES (%s, %s, ({_SOURCES}), ({_RELATIONS}))""",
        [dataset, project, dataset],
    )


def _has_records(cursor: Cursor) -> bool:
    return bool(one_value(cursor, "SELECT to_regclass('staging.built_datasets')"))

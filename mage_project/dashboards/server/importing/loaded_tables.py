"""Makes a dataset of each table from `wayhouse load table`, also while Superset runs."""

import logging
from threading import Lock

import flask
from importing.datasets import put_dataset
from importing.importer import CONNECTION
from importing.writer import Writer
from superset import db
from superset.connectors.sqla.models import SqlaTable
from superset.models.core import Database

_SHOWING_DATASETS = ("DatasetRestApi.get_list", "ExploreRestApi.get")
_SPEC = {"metrics": {"count": "count(*)"}}
# A table with a key also has a view of its latest rows in marts.
_TABLES = """
    SELECT table_schema, table_name, string_agg(column_name || data_type, '' ORDER BY column_name)
    FROM information_schema.columns
    WHERE (table_schema, table_name) IN (
        SELECT 'raw', options ->> 'table' FROM meta.sources
        UNION SELECT 'marts', options ->> 'table' FROM meta.sources WHERE options ? 'key')
    GROUP BY 1, 2"""

_lock = Lock()
_offered: dict[tuple[str, str], str] = {}


def offer(app: flask.Flask) -> None:
    """Looks for changes whenever someone is about to choose a dataset or to chart one."""

    @app.before_request
    def catch_up() -> None:
        if flask.request.endpoint in _SHOWING_DATASETS and flask.g.user.is_authenticated:
            with _lock:
                try:
                    _write_changes()
                except Exception:  # the page still works, as when the warehouse is down
                    db.session.rollback()
                    logging.exception("Could not look for loaded tables")


def _write_changes() -> None:
    database = db.session.query(Database).filter_by(uuid=CONNECTION).one()
    with database.get_sqla_engine() as engine:
        tables = {(schema, name): columns for schema, name, columns in engine.execute(_TABLES)}
    if tables == _offered:
        return
    writer = Writer(db.session)
    noted = {tuple(table) for table in writer.noted("loaded tables") or []}
    for schema, name in noted - tables.keys():
        stored = db.session.query(SqlaTable).filter_by(schema=schema, table_name=name)
        for dataset in stored.all():
            if _is_unused(writer, dataset):
                db.session.delete(dataset)
    for (schema, name), columns in tables.items():
        if _offered.get((schema, name)) != columns:
            put_dataset(writer, database, schema, name, _SPEC)
    writer.note("loaded tables", sorted(map(list, tables)))
    db.session.commit()
    _offered.clear()
    _offered.update(tables)


def _is_unused(writer: Writer, dataset: SqlaTable) -> bool:
    parts = [dataset, *dataset.columns, *dataset.metrics]
    return not dataset.slices and all(map(writer.is_untouched, parts))

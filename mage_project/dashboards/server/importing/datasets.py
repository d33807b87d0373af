"""Describes a table of the warehouse to Superset, as a dataset."""

from typing import Any

import expand
from flask import g
from importing.relink import relink_charts
from importing.writer import Writer
from sqlalchemy.exc import NoSuchTableError
from superset import db
from superset.connectors.sqla.models import SqlaTable, SqlMetric, TableColumn
from superset.models.core import Database


def put_dataset(
    writer: Writer, database: Database, schema: str, table: str, spec: dict[str, Any]
) -> SqlaTable:
    """Each column and metric is kept by itself, so a user's new metric holds none of ours back."""
    name = table if schema == "marts" else f"{schema}.{table}"
    fields = {"database_id": database.id, "schema": schema, "table_name": table}
    dataset = writer.put(SqlaTable, name, fields, unique=tuple(fields), database=database)
    dataset.owners = dataset.owners or [g.user]
    relink_charts(dataset)
    stored = _stored_columns(dataset)
    for column in expand.columns(spec, stored):
        key, fields = f"{name}/{column['column_name']}", column | {"table_id": dataset.id}
        writer.put(TableColumn, key, fields, unique=("table_id", "column_name"))
    for column in db.session.query(TableColumn).filter_by(table_id=dataset.id).all():
        is_gone = stored and not column.expression and column.column_name not in stored
        if is_gone and writer.is_untouched(column):
            db.session.delete(column)
    for metric, sql in spec.get("metrics", {}).items():
        fields = {"table_id": dataset.id, "metric_name": metric, "expression": sql}
        writer.put(SqlMetric, f"{name}/{metric}", fields, unique=("table_id", "metric_name"))
    return dataset


def _stored_columns(dataset: SqlaTable) -> dict[str, Any]:
    try:
        return {column["column_name"]: column for column in dataset.external_metadata()}
    except NoSuchTableError:  # its build failed, which the user has been told
        return {}

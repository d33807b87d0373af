"""Puts the login, the connection and the dashboard files into Superset's database."""

import hashlib
import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import expand
from flask import g
from keeper import Keeper
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import NoSuchTableError
from superset import db, security_manager
from superset.connectors.sqla.models import SqlaTable, SqlMetric, TableColumn
from superset.models.core import Database
from superset.models.dashboard import Dashboard
from superset.models.slice import Slice
from werkzeug.security import check_password_hash, generate_password_hash

_CONNECTION = uuid.uuid5(uuid.NAMESPACE_URL, "wayhouse:connection")


def import_everything(env: Mapping[str, str]) -> dict[str, Any]:
    """Returns what the user should be told."""
    keeper, password = Keeper(db.session), env["WAYHOUSE_LOGIN_PASSWORD"]
    g.user = _admin(keeper, "admin", password)
    database = _connection(make_url(env["WAYHOUSE_READER_URL"]))
    edited = []
    for slug, page in expand.read_pages(generated=bool(env["WAYHOUSE_GENERATED"])).items():
        datasets = {
            name: _dataset(keeper, database, name, spec).id
            for name, spec in page["datasets"].items()
        }
        charts = {
            name: keeper.put(Slice, f"{slug}/{name}", expand.chart(page, name, datasets))
            for name in page["charts"]
        }
        dashboard = _dashboard(keeper, slug, page, datasets, charts)
        titles = {dashboard: dashboard.dashboard_title} | {c: c.slice_name for c in charts.values()}
        edited += [title for found, title in titles.items() if not keeper.is_untouched(found)]
    db.session.commit()
    return {
        "edited": edited,
        "user": g.user.username,
        "has_own_password": not check_password_hash(g.user.password, password),
    }


def _admin(keeper: Keeper, name: str, password: str) -> Any:
    """A password that the user has set stays until the generated one is replaced."""
    email, users = f"{name}@localhost", security_manager
    user = users.find_user(username=name) or users.find_user(email=email)
    user = user or users.add_user(name, "Wayhouse", "", email, users.find_role("Admin"), password)
    digest = hashlib.sha256(password.encode()).hexdigest()
    if keeper.noted("password") != digest:
        user.password = generate_password_hash(password)
        keeper.note("password", digest)
    return user


def _connection(url: URL) -> Database:
    """Always points at the warehouse, whose port may have changed. Its other settings stay."""
    stored = db.session.query(Database)
    name = (
        "Wayhouse (built in)" if stored.filter_by(database_name="Wayhouse").count() else "Wayhouse"
    )
    database = stored.filter_by(uuid=_CONNECTION).first()
    database = database or Database(uuid=_CONNECTION, database_name=name)
    address = URL.create(url.drivername, url.username, None, url.host, url.port, url.database)
    database.sqlalchemy_uri = address.render_as_string()
    db.session.add(database)
    db.session.flush()
    return database


def _dataset(keeper: Keeper, database: Database, name: str, spec: dict[str, Any]) -> SqlaTable:
    """Each column and metric is kept by itself, so a user's new metric holds none of ours back."""
    fields = {"database_id": database.id, "schema": "marts", "table_name": name}
    dataset = keeper.put(SqlaTable, name, fields, unique=tuple(fields), database=database)
    stored = {}
    with suppress(NoSuchTableError):  # its build failed, which the user has been told
        stored = {column["column_name"]: column for column in dataset.external_metadata()}
    for column in expand.columns(spec, stored):
        key, fields = f"{name}/{column['column_name']}", column | {"table_id": dataset.id}
        keeper.put(TableColumn, key, fields, unique=("table_id", "column_name"))
    for metric, sql in spec.get("metrics", {}).items():
        fields = {"table_id": dataset.id, "metric_name": metric, "expression": sql}
        keeper.put(SqlMetric, f"{name}/{metric}", fields, unique=("table_id", "metric_name"))
    return dataset


def _dashboard(
    keeper: Keeper, slug: str, page: expand.Page, datasets: expand.Ids, charts: dict[str, Slice]
) -> Dashboard:
    chart_ids = {name: chart.id for name, chart in charts.items()}
    fields = expand.dashboard(page, datasets, chart_ids) | {"slug": slug}
    dashboard = keeper.put(Dashboard, slug, fields, unique=("slug",))
    if keeper.is_untouched(dashboard):
        # Saving a chart to a dashboard only links the two, and leaves the dashboard untouched.
        users_own = [chart for chart in dashboard.slices if not keeper.is_untouched(chart)]
        dashboard.slices = list({*charts.values(), *users_own})
    return dashboard

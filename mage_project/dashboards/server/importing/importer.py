"""Puts the login, the connection and the dashboard files into Superset's database."""

import hashlib
import uuid
from collections.abc import Mapping
from typing import Any

import expand
from flask import g
from importing.datasets import put_dataset
from importing.relink import relink_dashboard
from importing.writer import Writer
from sqlalchemy.engine import URL, make_url
from superset import db, security_manager
from superset.models.core import Database
from superset.models.dashboard import Dashboard
from superset.models.slice import Slice
from werkzeug.security import check_password_hash, generate_password_hash

CONNECTION = uuid.uuid5(uuid.NAMESPACE_URL, "wayhouse:connection")


def import_everything(env: Mapping[str, str]) -> dict[str, Any]:
    """Returns what the user should be told."""
    writer, password = Writer(db.session), env["WAYHOUSE_LOGIN_PASSWORD"]
    g.user = _admin(writer, "admin", password)
    database = _connection(make_url(env["WAYHOUSE_READER_URL"]))
    edited = []
    for slug, page in expand.read_pages(generated=bool(env["WAYHOUSE_GENERATED"])).items():
        datasets = {
            name: put_dataset(writer, database, "marts", name, spec).id
            for name, spec in page["datasets"].items()
        }
        charts = {
            name: _chart(writer, f"{slug}/{name}", expand.chart(page, name, datasets))
            for name in page["charts"]
        }
        dashboard = _dashboard(writer, slug, page, datasets, charts)
        titles = {dashboard: dashboard.dashboard_title} | {c: c.slice_name for c in charts.values()}
        for found, title in titles.items():
            found.owners = found.owners or [g.user]  # only an owner is offered "Overwrite"
            if not writer.is_untouched(found):
                edited.append(title)
    db.session.commit()
    return {
        "edited": edited,
        "user": g.user.username,
        "has_own_password": not check_password_hash(g.user.password, password),
    }


def _admin(writer: Writer, name: str, password: str) -> Any:
    """A password that the user has set stays until the generated one is replaced."""
    email, users = f"{name}@localhost", security_manager
    user = users.find_user(username=name) or users.find_user(email=email)
    user = user or users.add_user(name, "Wayhouse", "", email, users.find_role("Admin"), password)
    digest = hashlib.sha256(password.encode()).hexdigest()
    if writer.noted("password") != digest:
        user.password = generate_password_hash(password)
        writer.note("password", digest)
    return user


def _connection(url: URL) -> Database:
    """Always points at the warehouse, whose port may have changed. Its other settings stay."""
    stored = db.session.query(Database)
    name = (
        "Wayhouse (built in)" if stored.filter_by(database_name="Wayhouse").count() else "Wayhouse"
    )
    database = stored.filter_by(uuid=CONNECTION).first()
    database = database or Database(uuid=CONNECTION, database_name=name)
    address = URL.create(url.drivername, url.username, None, url.host, url.port, url.database)
    database.sqlalchemy_uri = address.render_as_string()
    db.session.add(database)
    db.session.flush()
    return database


def _chart(writer: Writer, name: str, fields: dict[str, Any]) -> Slice:
    chart = writer.put(Slice, name, fields)
    if writer.is_untouched(chart):
        chart.query_context = None  # saved when the chart is opened, and may be of its old settings
    return chart


def _dashboard(
    writer: Writer, slug: str, page: expand.Page, datasets: expand.Ids, charts: dict[str, Slice]
) -> Dashboard:
    chart_ids = {name: chart.id for name, chart in charts.items()}
    fields = expand.dashboard(page, datasets, chart_ids) | {"slug": slug}
    dashboard = writer.put(Dashboard, slug, fields, unique=("slug",))
    if writer.is_untouched(dashboard):
        # Saving a chart to a dashboard only links the two, and leaves the dashboard untouched.
        users_own = [chart for chart in dashboard.slices if not writer.is_untouched(chart)]
        dashboard.slices = list({*charts.values(), *users_own})
    elif dashboard is writer.find(Dashboard, slug):
        relink_dashboard(dashboard, charts, fields)
    return dashboard

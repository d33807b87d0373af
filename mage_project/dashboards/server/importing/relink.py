"""Points a user's charts and edited dashboards at what was deleted and has been imported again."""

import json
from typing import Any

from superset import db
from superset.connectors.sqla.models import SqlaTable
from superset.models.dashboard import Dashboard
from superset.models.slice import Slice


def relink_charts(dataset: SqlaTable) -> None:
    """A chart whose dataset was deleted still has that dataset's name in its permissions."""
    orphans = db.session.query(Slice).filter(
        Slice.datasource_id.is_(None),
        Slice.schema_perm == dataset.get_schema_perm(),
        Slice.perm.contains(f".[{dataset.table_name}](id:", autoescape=True),
    )
    for chart in orphans.all():
        chart.datasource_id, chart.datasource_type = dataset.id, dataset.type
        chart.params = json.dumps(json.loads(chart.params or "{}") | {"datasource": dataset.uid})


def relink_dashboard(
    dashboard: Dashboard, charts: dict[str, Slice], original: dict[str, Any]
) -> None:
    """Our charts' places and our filters keep their keys, wherever the user has moved them."""
    layout, metadata = dashboard.position, json.loads(dashboard.json_metadata or "{}")
    new_ids = {}
    for name, chart in charts.items():
        if place := layout.get(f"CHART-{name}"):
            new_ids[place["meta"]["chartId"]] = chart.id
            place["meta"]["chartId"] = chart.id
            dashboard.slices = list({*dashboard.slices, chart})

    ours = json.loads(original["json_metadata"])["native_filter_configuration"]
    targets = {spec["id"]: spec["targets"] for spec in ours}
    for spec in metadata.get("native_filter_configuration", []):
        if scope := spec.get("scope"):
            scope["excluded"] = [new_ids.get(id_, id_) for id_ in scope["excluded"]]
        if spec["id"] in targets and not all(map(_exists, spec["targets"])):
            spec["targets"] = targets[spec["id"]]
        if spec["id"] in targets and spec.get("requiredFirst"):
            spec["requiredFirst"] = 1  # see defaults.yaml; saving a filter makes it `true`
    dashboard.position_json, dashboard.json_metadata = json.dumps(layout), json.dumps(metadata)


def _exists(target: dict[str, Any]) -> bool:
    if "column" not in target:
        return True
    dataset = db.session.get(SqlaTable, target["datasetId"])
    return bool(dataset) and target["column"]["name"] in dataset.column_names

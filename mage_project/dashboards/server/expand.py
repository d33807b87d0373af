"""Expands the short dashboard files into the fields that Superset stores."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Page = dict[str, Any]
Ids = dict[str, int]

_HERE = Path(__file__).parent
_DEFAULTS = yaml.safe_load((_HERE / "defaults.yaml").read_text(encoding="utf-8"))
_GENERATED = "**These are generated samples, not measurements.**"
_ROOT, _GRID = "ROOT_ID", "GRID_ID"


def read_pages(generated: bool = False) -> dict[str, Page]:
    """By the name of the file, which is also the last part of the dashboard's address."""
    pages = {
        file.stem: yaml.safe_load(file.read_text(encoding="utf-8"))
        for file in sorted(_HERE.parent.glob("*.yaml"))
    }
    for page in pages.values():
        credit = _GENERATED if generated else page["credit"]
        page["intro"] = f"{page['about']} {credit}\n\n{page['if_empty']}"
    return pages


def columns(dataset: dict[str, Any], stored: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The mart's own columns, then the calculated ones."""
    for name, column in stored.items():
        yield {
            "column_name": name,
            "type": column["type"],
            "is_dttm": column["is_dttm"],
            "description": column.get("comment"),
        }
    for name, sql in dataset.get("labels", {}).items():
        yield {"column_name": name, "type": "TEXT", "expression": sql}


def chart(page: Page, name: str, datasets: Ids) -> dict[str, Any]:
    given = dict(page["charts"][name])
    title, dataset = given.pop("title"), given.pop("from")
    conditions = [{"expressionType": "SQL", "sqlExpression": sql} for sql in given.pop("where", [])]
    if time := page["datasets"][dataset].get("time"):
        # The dashboard's period takes the place of "No filter".
        whole_time = {"subject": time, "operator": "TEMPORAL_RANGE", "comparator": "No filter"}
        conditions.append({"expressionType": "SIMPLE", **whole_time})
    params = _DEFAULTS["charts"][given.pop("kind")] | given
    params["datasource"] = f"{datasets[dataset]}__table"
    params["adhoc_filters"] = [{"clause": "WHERE", **condition} for condition in conditions]
    return {
        "slice_name": title,
        "viz_type": params["viz_type"],
        "datasource_type": "table",
        "datasource_id": datasets[dataset],
        "params": json.dumps(params),
    }


def dashboard(page: Page, datasets: Ids, charts: Ids) -> dict[str, Any]:
    metadata = {
        "label_colors": page.get("colors", {}),
        "cross_filters_enabled": page["cross_filters"],
        "filter_bar_orientation": "HORIZONTAL",
        "native_filter_configuration": [
            _filter(title, spec, datasets) for title, spec in page["filters"].items()
        ],
    }
    return {
        "dashboard_title": page["title"],
        "published": True,
        "css": _DEFAULTS["css"],
        "json_metadata": json.dumps(metadata),
        "position_json": json.dumps(_positions(page, charts)),
    }


def _filter(title: str, spec: dict[str, str], datasets: Ids) -> dict[str, Any]:
    target = {}
    if "column" in spec:
        target = {"datasetId": datasets[spec["from"]], "column": {"name": spec["column"]}}
    return _DEFAULTS["filters"][spec["kind"]] | {
        "id": f"NATIVE_FILTER-{title.lower().replace(' ', '_')}",
        "name": title,
        "targets": [target],
        "sortMetric": spec.get("sort_by"),
    }


def _positions(page: Page, charts: Ids) -> dict[str, Any]:
    """Superset's layout: a tree, written as one flat mapping of its nodes."""
    nodes: dict[str, Any] = {}

    def add(key: str, parents: list[str], **meta: Any) -> list[str]:
        kind = key.replace("_", "-").partition("-")[0]
        nodes[key] = {"id": key, "type": kind, "parents": parents, "children": [], "meta": meta}
        if parents:
            nodes[parents[-1]]["children"].append(key)
        return [*parents, key]

    add("HEADER_ID", [], text=page["title"])
    grid = add(_GRID, add(_ROOT, []))
    row = add("ROW-intro", grid, background="BACKGROUND_TRANSPARENT")
    add("MARKDOWN-intro", row, width=12, height=_DEFAULTS["intro_height"], code=page["intro"])
    for number, spec in enumerate(page["rows"]):
        row = add(f"ROW-{number}", grid, background="BACKGROUND_TRANSPARENT")
        for name, width in spec["widths"].items():
            add(f"CHART-{name}", row, chartId=charts[name], width=width, height=spec["height"])
    return nodes | {"DASHBOARD_VERSION_KEY": "v2"}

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
_IS_TRUE = {"operator": "==", "operatorId": "IS_TRUE", "comparator": True}
# Superset fills this in with each query's filters, be they a dashboard's or the chart's own.
_UNLESS_FILTERED = (
    "{{% if '{column}' in (filter or []) | map(attribute='col') %}} true {{% else %}} {column} = "
    "(SELECT {column} FROM marts.{mart} GROUP BY 1 ORDER BY {order} LIMIT 1) {{% endif %}}"
)


def read_pages(generated: bool = False) -> dict[str, Page]:
    """By the name of the file, which is also the last part of the dashboard's address."""
    pages = {
        file.stem: yaml.safe_load(file.read_text(encoding="utf-8"))
        for file in sorted(_HERE.parent.glob("*.yaml"))
    }
    for page in pages.values():
        credit = _GENERATED if generated else page["credit"]
        page["intro"] = f"{page['about']} {credit}\n\n{page['if_empty']}"
        _add_defaults(page)
    return pages


def reaches(page: Page, filter_title: str, chart_name: str) -> bool:
    is_meant = chart_name in page["filters"][filter_title].get("only", page["charts"])
    return is_meant and filter_title not in page["charts"][chart_name].get("ignores", [])


def _add_defaults(page: Page) -> None:
    """Where a filter of the kind `one` or `some` is missing, its charts show its first choice."""
    for title, spec in page["filters"].items():
        if spec["kind"] not in ("one", "some"):
            continue
        column, mart = spec["column"], spec["from"]
        order = page["datasets"][mart]["metrics"][spec["sort_by"]] if "sort_by" in spec else 1
        sql = _UNLESS_FILTERED.format(column=column, mart=mart, order=order)
        for name, chart in page["charts"].items():
            if reaches(page, title, name):
                page["datasets"][chart["from"]].setdefault("flags", {})[f"one_{column}"] = sql
                chart.setdefault("flags", []).append(f"one_{column}")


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
    for name, sql in dataset.get("flags", {}).items():
        yield {"column_name": name, "type": "BOOLEAN", "expression": f"({sql})", "groupby": False}


def chart(page: Page, name: str, datasets: Ids) -> dict[str, Any]:
    given = _settings(page["charts"][name])
    title, dataset = given.pop("title"), given.pop("from")
    conditions = [{"expressionType": "SQL", "sqlExpression": sql} for sql in given.pop("where", [])]
    for flag in given.pop("flags", []):
        conditions.append({"expressionType": "SIMPLE", "subject": flag, **_IS_TRUE})
    if time := page["datasets"][dataset].get("time"):
        # The dashboard's period takes the place of "No filter".
        whole_time = {"subject": time, "operator": "TEMPORAL_RANGE", "comparator": "No filter"}
        conditions.append({"expressionType": "SIMPLE", **whole_time})
    params = {key: value for key, value in given.items() if key not in ("kind", "ignores", "click")}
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
    unclickable = [
        charts[name] for name, spec in page["charts"].items() if not _settings(spec).get("click")
    ]
    nowhere = {"scope": {"rootPath": [], "excluded": []}, "chartsInScope": []}
    metadata = {
        "label_colors": page.get("colors", {}),
        "cross_filters_enabled": page["cross_filters"],
        "chart_configuration": {id_: {"id": id_, "crossFilters": nowhere} for id_ in unclickable},
        "filter_bar_orientation": "HORIZONTAL",
        "native_filter_configuration": [
            _filter(page, title, datasets, charts) for title in page["filters"]
        ],
    }
    # A cell whose click reaches no chart would still put a filter in the bar.
    cells = (f".dashboard-chart-id-{id_} td {{ pointer-events: none; }}" for id_ in unclickable)
    return {
        "dashboard_title": page["title"],
        "published": True,
        "css": _DEFAULTS["css"] + "\n".join(cells if page["cross_filters"] else []),
        "json_metadata": json.dumps(metadata),
        "position_json": json.dumps(_positions(page, charts)),
    }


def _settings(chart: dict[str, Any]) -> dict[str, Any]:
    return _DEFAULTS["charts"][chart["kind"]] | chart


def _filter(page: Page, title: str, datasets: Ids, charts: Ids) -> dict[str, Any]:
    spec, target = page["filters"][title], {}
    ignoring = [name for name in page["charts"] if not reaches(page, title, name)]
    if "column" in spec:
        target = {"datasetId": datasets[spec["from"]], "column": {"name": spec["column"]}}
    return _DEFAULTS["filters"][spec["kind"]] | {
        "id": f"NATIVE_FILTER-{title.lower().replace(' ', '_')}",
        "name": title,
        "targets": [target],
        "sortMetric": spec.get("sort_by"),
        "scope": {"rootPath": [_ROOT], "excluded": [charts[name] for name in ignoring]},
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
        if "heading" in spec:
            add(f"HEADER-{number}", grid, text=spec["heading"], **_DEFAULTS["heading"])
        row = add(f"ROW-{number}", grid, background="BACKGROUND_TRANSPARENT")
        for name, width in spec["widths"].items():
            add(f"CHART-{name}", row, chartId=charts[name], width=width, height=spec["height"])
    return nodes | {"DASHBOARD_VERSION_KEY": "v2"}

"""The dashboard files against the real marts, without Superset."""

import json
import re
from itertools import pairwise

import jinja2
import pytest

from mage_project.dashboards.server import expand
from mage_project.services.postgres.reader import reader
from mage_project.storage.postgres.database import one_value

PAGES = expand.read_pages()
COLUMN_KEYS = ("x_axis", "groupby", "columns", "all_columns", "line_column", "dimension")
COLUMN_KEYS += ("entity", "series")

every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def named(chart, *keys):
    values = [chart[key] for key in keys if key in chart]
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]


def unfiltered(sql):
    """Fills in the templates, as Superset does for a query with no filter."""
    templates = jinja2.Environment()
    templates.filters["where_in"] = lambda values: f"({values[0]!r})"
    return templates.from_string(sql).render(filter_values=lambda _: [])


def query_of(chart, dataset):
    flags = [f"({dataset['flags'][name]})" for name in chart.get("flags", [])]
    columns = [dataset.get("labels", {}).get(name, name) for name in named(chart, *COLUMN_KEYS)]
    metrics = [dataset["metrics"][name] for name in named(chart, "metric", "metrics", "x", "y")]
    return f"""SELECT {", ".join(columns + metrics)} FROM marts.{chart["from"]}
               WHERE {" AND ".join(chart.get("where", ["true"]) + flags)}
               GROUP BY {", ".join(columns) or "()"}"""


@every_page
def test_every_chart_finds_data_as_the_read_only_role(page, loaded):
    with reader(loaded.settings).session() as cursor:
        for name, chart in page["charts"].items():
            cursor.execute(unfiltered(query_of(chart, page["datasets"][chart["from"]])))
            assert any(None not in row[-1:] for row in cursor.fetchall()), name


@every_page
def test_every_filter_reaches_every_chart(page, loaded):
    """Superset silently skips a filter on a column that a chart's dataset lacks."""
    reached = {
        (chart["from"], spec.get("column"))
        for name, chart in page["charts"].items()
        for title, spec in page["filters"].items()
        if expand.reaches(page, title, name)
    }
    with reader(loaded.settings).session() as cursor:
        for mart, column in reached:
            dataset = page["datasets"][mart]
            sql = dataset.get("labels", {}).get(column, column) if column else dataset["time"]
            query = f"SELECT bool_and({unfiltered(sql)} IS NOT NULL) FROM marts.{mart}"
            assert one_value(cursor, query), (mart, column)


@every_page
def test_no_click_is_on_where_superset_would_filter_by_something_else(page):
    for name, chart in page["charts"].items():
        if chart["kind"] == "columns":
            assert not {"groupby", "orientation"} & chart.keys(), name


@every_page
def test_no_metric_averages_rows_of_a_mart(page):
    single_observations = {"pneuma_crossings", "pneuma_time_space"}  # whose rows are no means
    for mart in page["datasets"].keys() - single_observations:
        for name, sql in page["datasets"][mart].get("metrics", {}).items():
            assert not re.search(r"avg\(|sum\((mean|speed_kmh|\w+_rate|\w+_share)\)", sql), name


@every_page
def test_every_chart_has_one_place_and_every_row_is_full(page):
    datasets = {name: number for number, name in enumerate(page["datasets"])}
    charts = {name: number for number, name in enumerate(page["charts"])}
    positions = json.loads(expand.dashboard(page, datasets, charts)["position_json"])
    rows = [
        [positions[key]["meta"] for key in positions[row]["children"]]
        for row in positions["GRID_ID"]["children"]
        if positions[row]["type"] == "ROW"
    ]
    assert {sum(cell["width"] for cell in row) for row in rows} == {12}
    assert sorted(cell["chartId"] for row in rows[1:] for cell in row) == [*charts.values()]


def test_generated_samples_get_no_publishers_credit():
    assert "open-traffic.epfl.ch" in PAGES["athens"]["intro"]
    for slug, page in expand.read_pages(generated=True).items():
        assert "generated samples" in page["intro"]
        assert not page["credit"] or page["credit"] not in page["intro"], slug


def test_the_speed_maps_cells_meet_without_gaps(loaded):
    outlines = loaded.rows("SELECT DISTINCT outline FROM marts.pneuma_speed_map")
    cells = [json.loads(outline) for (outline,) in outlines]
    for axis in (0, 1):
        starts = sorted({cell[0][axis] for cell in cells})
        step = min(after - before for before, after in pairwise(starts))
        assert cells[0][2][axis] - cells[0][0][axis] == pytest.approx(step, abs=3e-6)

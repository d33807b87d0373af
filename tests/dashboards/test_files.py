"""The dashboard files against the real marts, without Superset."""

import json
import re
from itertools import pairwise

import pytest

from mage_project.dashboards.server import expand
from mage_project.services.postgres.reader import reader
from mage_project.storage.postgres.database import one_value

PAGES = expand.read_pages()
COLUMN_KEYS = ("x_axis", "groupby", "groupbyRows", "groupbyColumns", "columns", "all_columns")
COLUMN_KEYS += ("line_column", "dimension")

every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def named(chart, *keys):
    values = [chart[key] for key in keys if key in chart]
    return [name for value in values for name in ([value] if isinstance(value, str) else value)]


def query_of(chart, dataset):
    columns = [dataset.get("labels", {}).get(name, name) for name in named(chart, *COLUMN_KEYS)]
    metrics = [dataset["metrics"][name] for name in named(chart, "metric", "metrics")]
    return f"""SELECT {", ".join(columns + metrics)} FROM marts.{chart["from"]}
               WHERE {" AND ".join(chart.get("where", ["true"]))}
               GROUP BY {", ".join(columns) or "()"}"""


@every_page
def test_every_chart_finds_data_as_the_read_only_role(page, loaded):
    with reader(loaded.settings).session() as cursor:
        for name, chart in page["charts"].items():
            cursor.execute(query_of(chart, page["datasets"][chart["from"]]))
            assert any(None not in row[-1:] for row in cursor.fetchall()), name


@every_page
def test_every_filter_reaches_every_chart(page, loaded):
    """Superset silently skips a filter on a column that a chart's dataset lacks."""
    columns = [spec["column"] for spec in page["filters"].values() if "column" in spec]
    with reader(loaded.settings).session() as cursor:
        for name in {chart["from"] for chart in page["charts"].values()}:
            labels = page["datasets"][name].get("labels", {})
            filled = " AND ".join(f"{labels.get(c, c)} IS NOT NULL" for c in columns)
            assert one_value(cursor, f"SELECT bool_and({filled}) FROM marts.{name}"), name


@every_page
def test_no_metric_averages_rows_of_a_mart(page):
    for dataset in page["datasets"].values():
        for name, sql in dataset.get("metrics", {}).items():
            assert not re.search(r"avg\(|sum\((mean|speed_kmh|\w+_rate|\w+_share)\)", sql), name


@every_page
def test_every_chart_has_one_place_and_every_row_is_full(page):
    datasets = {name: number for number, name in enumerate(page["datasets"])}
    charts = {name: number for number, name in enumerate(page["charts"])}
    positions = json.loads(expand.dashboard(page, datasets, charts)["position_json"])
    rows = [
        [positions[key]["meta"] for key in positions[row]["children"]]
        for row in positions["GRID_ID"]["children"]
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

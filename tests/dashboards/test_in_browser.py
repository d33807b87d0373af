"""Real Superset in Chromium, which can reach no tile server. Numbers are checked against `raw`."""

import io
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.dashboards import time_charts_in, wait_for_charts
from mage_project.services.postgres.reader import reader
from mage_project.services.postgres.warehouse import warehouse
from tests.dashboards.superset import PAGES, PATIENCE_MS, running
from tests.support import wait_until

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def superset(loaded):
    with running(loaded) as server:
        yield server


@pytest.fixture
def visitor(superset, page):
    return superset.visit(page)


def has_colour(canvas):
    """Marks are coloured, while axes, labels and the background are grey."""
    drawing = canvas.screenshot(style=".dupa { display: none }")  # without a map's legend
    saturation = Image.open(io.BytesIO(drawing)).convert("RGB").convert("HSV").getchannel("S")
    return sum(saturation.histogram()[100:]) > 100


@pytest.mark.parametrize("slug", PAGES)
def test_every_chart_is_drawn(visitor, slug):
    hosts = set()
    visitor.page.on(
        "requestfailed",  # as every request to another host does, unless the page forbids it
        lambda request: request.failure == "csp" or hosts.add(urlsplit(request.url).hostname),
    )
    visitor.open(slug)
    assert visitor.errors() == []
    for name, spec in PAGES[slug]["charts"].items():
        chart = visitor.chart(name)
        if spec["kind"] == "number":
            assert chart.locator(".header-line").inner_text()[-1] in "0123456789%", name
        elif spec["kind"] in ("table", "pivot"):
            expect(chart.locator("tbody td").first).to_be_visible(timeout=PATIENCE_MS)
        else:
            wait_until(lambda chart=chart: has_colour(chart.locator("canvas").first))
    assert hosts <= {"127.0.0.1", "tile.openstreetmap.org"}


def test_taxi_numbers_follow_the_three_filters(visitor, loaded):
    visitor.open("taxi")
    visitor.choose("service", "green")
    visitor.choose("period", "2024-02")
    visitor.choose("borough", "Queens")
    visitor.apply()
    [(trips, revenue)] = loaded.rows(
        """SELECT count(*), sum(total_amount) FROM raw.green_trips
           JOIN meta.sources USING (source_id) JOIN raw.taxi_zones ON zone_id = pickup_zone_id
           WHERE name = 'green_tripdata_2024-02' AND borough = 'Queens'
             AND passenger_count IS DISTINCT FROM 0"""
    )
    visitor.expect_number("trips", f"{trips:,}")
    visitor.expect_number("revenue", f"${revenue:,.0f}")
    wait_for_charts(visitor.page)
    assert visitor.errors() == []


def test_athens_shows_one_recording_and_weights_its_speed(visitor, loaded):
    query = """SELECT count(*), 3.6 * sum(distance_m) / sum(duration_s) FROM marts.pneuma_tracks
               WHERE recording = %s AND vehicle_type LIKE %s"""
    visitor.open("athens")
    visitor.expect_number("vehicles", str(loaded.value(query, "20181024_d1_0830_0900", "%")))
    visitor.choose("recording", "20181024_d2_0830_0900")
    visitor.choose("vehicle_type", "Car")
    visitor.apply()
    [(cars, speed)] = loaded.rows(query, "20181024_d2_0830_0900", "Car")
    visitor.expect_number("vehicles", str(cars))
    visitor.expect_number("speed", f"{speed:.1f}")


def test_tolls_follow_their_filter(visitor, loaded):
    visitor.open("tolls")
    visitor.choose("vehicle_type", "TRUCK")
    visitor.apply()
    trucks = loaded.count("raw.toll_passages WHERE vehicle_type = 'TRUCK'")
    visitor.expect_number("passages", f"{trucks:,}")


def test_loads_show_the_rejected_row(visitor, loaded):
    visitor.open("loads")
    visitor.choose("dataset", "zones")
    visitor.apply()
    visitor.expect_number("sources", "2")
    visitor.expect_number("rejected", "1")
    reason = loaded.value("SELECT reason FROM meta.rejects")
    expect(visitor.chart("reasons")).to_contain_text(reason, timeout=PATIENCE_MS)


def test_the_period_and_the_pivot_table_filter_the_air_charts(visitor, loaded):
    def mean(indicator, local_time):
        query = """SELECT avg(value) FROM raw.air_readings WHERE indicator = %s
                   AND to_char(measured_at AT TIME ZONE 'Europe/Tallinn', 'YYYY-MM') LIKE %s"""
        return f"{loaded.value(query, indicator, local_time):.1f}"

    page = visitor.page
    visitor.open("air")
    months = visitor.chart("particles").locator(".pvtRowLabel")
    expect(months).to_have_count(12, timeout=PATIENCE_MS)
    names = [name.strip("\u200b") for name in months.all_inner_texts()]
    assert " ".join(names) == "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
    visitor.expect_number("pm10", mean("PM10", "%"))

    months.filter(has_text="Jul").click()
    visitor.expect_number("temperature", mean("TEMP", "%-07"))

    page.get_by_text("No filter").click()
    page.get_by_label("Range type").first.click()
    page.get_by_text("Advanced", exact=True).click()
    start, end = page.locator(".ant-popover input.ant-input").all()
    start.fill("2023-01-01")
    end.fill("2024-01-01")
    page.get_by_text("2023-01-01 ≤ col < 2024-01-01").first.wait_for()
    page.get_by_role("button", name="APPLY", exact=True).click()
    visitor.apply()
    visitor.expect_number("temperature", mean("TEMP", "2023-07"))
    visitor.expect_number("pm10", mean("PM10", "2023-07"))
    wait_for_charts(page)
    assert visitor.errors() == []


def test_sql_lab_reads_as_the_read_only_role(visitor, loaded):
    [database] = visitor.api("GET", "database/")["result"]
    connection = visitor.api("GET", f"database/{database['id']}/connection")["result"]
    assert urlsplit(connection["sqlalchemy_uri"]).username == reader(loaded.settings).user
    query = "SELECT count(*) AS sources FROM meta.sources"
    reply = visitor.api("POST", "sqllab/execute/", database_id=database["id"], sql=query)
    assert reply["data"] == [{"sources": loaded.count("meta.sources")}]


def test_it_listens_on_loopback_and_wants_a_login(superset, page):
    children = superset.process.children()
    addresses = {c.laddr for child in children for c in child.connections() if c.status == "LISTEN"}
    assert addresses == {("127.0.0.1", superset.port)}
    assert page.request.get(f"{superset.url}/api/v1/chart/").status == 401


def test_no_database_password_is_printed_stored_or_on_a_command_line(superset, visitor, loaded):
    visitor.open("loads")
    children = superset.process.children()
    files = [*loaded.home.glob("superset/*.*"), *loaded.home.glob("logs/superset*")]
    seen = [superset.printed, *(f.read_text("latin-1") for f in files)]
    seen += [" ".join(child.cmdline()) for child in children]
    assert {"superset.db", "superset.log"} <= {file.name for file in files}
    for database in (reader(loaded.settings), warehouse(loaded.settings)):
        assert not any(database.password in text for text in seen)
    assert warehouse(loaded.settings).password not in str([child.environ() for child in children])


def test_the_benchmark_times_every_chart(superset, page):
    timings = time_charts_in(page, superset.url, *superset.login)
    assert set(timings) == {
        f"{spec['title']}: {chart['title']}"
        for spec in PAGES.values()
        for chart in spec["charts"].values()
    }


def test_an_empty_demo_opens_beside_it_and_shares_only_the_installation(visitor, loaded):
    with running(loaded, "--demo") as demo:
        assert "Installing" not in demo.printed
        assert "Preparing" in demo.printed
        guest = demo.visit(visitor.page)
        for slug, spec in PAGES.items():
            guest.open(slug)
            assert guest.errors() == []
            grid = guest.page.locator(".grid-container")
            drawings = sum(chart["kind"] != "number" for chart in spec["charts"].values())
            empty_states = grid.get_by_text("No results were returned")
            expect(empty_states).to_have_count(drawings, timeout=PATIENCE_MS)
            for advice in ("wayhouse load", "generated samples"):
                expect(grid).to_contain_text(advice, timeout=PATIENCE_MS)
    visitor.open("loads")  # still signed in
    visitor.expect_number("sources", str(loaded.count("meta.sources")))

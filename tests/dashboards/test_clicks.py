"""Clicks on charts and filters. What a page then shows is checked against SQL."""

import pytest
from playwright.sync_api import expect

from benchmarks.dashboards import wait_for_charts
from tests.dashboards.visitor import CLICKED, PATIENCE_MS

pytestmark = pytest.mark.system


def test_a_click_on_tolls_filters_by_that_hour_day_or_plaza(visitor, loaded):
    def expect_passages(condition, *values):
        query = f"SELECT count(*) FROM raw.toll_passages WHERE {condition}"
        visitor.expect_number("passages", f"{loaded.value(query, *values):,}")

    def undo():
        visitor.page.locator(CLICKED).get_by_role("img", name="close").click()
        expect_passages("true")

    visitor.open("tolls")
    visitor.click_bar("hours", 8, of=24)
    expect_passages("extract(hour FROM passed_at) = 8")
    undo()

    days = loaded.rows("SELECT DISTINCT passed_at::date FROM raw.toll_passages ORDER BY 1")
    visitor.click_bar("days", 2, of=len(days))
    expect_passages("passed_at::date = %s", *days[2])
    undo()

    visitor.click_bar("top_plazas", 0, of=12)
    visitor.expect_number("plazas", "1")
    plaza = int(visitor.page.locator(CLICKED).locator("b").inner_text().split()[-1])
    expect_passages("plaza_id = %s", plaza)
    most = loaded.value("SELECT max(passages) FROM marts.toll_plazas")
    visitor.expect_number("passages", f"{most:,}")
    # The days on which nothing passed this plaza count too.
    a_day = loaded.value(
        """SELECT sum(1.0 / days) FROM raw.toll_passages
           JOIN marts.toll_peak_hours ON hour = extract(hour FROM passed_at) WHERE plaza_id = %s""",
        plaza,
    )
    visitor.expect_number("daily_mean", f"{a_day:,.1f}".removesuffix(".0"))


def test_a_click_on_loads_filters_by_that_dataset(visitor, loaded):
    rows = "SELECT sum(rows_loaded) FROM meta.sources GROUP BY dataset ORDER BY 1 DESC"
    sizes = [size for (size,) in loaded.rows(rows)]
    visitor.open("loads")
    visitor.click_bar("rows", 1, of=3)  # the other datasets' bars are too low to see
    visitor.expect_number("loaded", f"{sizes[1]:,}")


def test_air_follows_clicks_the_period_and_clear_all(visitor, loaded):
    def mean(indicator, local_time, station=8):
        query = """SELECT avg(value) FROM raw.air_readings WHERE indicator = %s AND station_id = %s
                   AND to_char(measured_at AT TIME ZONE 'Europe/Tallinn', 'YYYY-MM') LIKE %s"""
        return f"{loaded.value(query, indicator, station, local_time):.1f}"

    page = visitor.page
    visitor.open("air")
    visitor.choose("station", "Station 4")
    visitor.apply()
    visitor.expect_number("pm10", mean("PM10", "%", station=4))
    page.get_by_role("button", name="Clear all").click()
    visitor.expect_number("pm10", mean("PM10", "%"))
    wait_for_charts(page)

    visitor.chart("verdicts").locator("td", has_text="NO2").first.click(force=True)
    visitor.chart("particles").locator("td", has_text="Jul").click()
    visitor.expect_number("temperature", mean("TEMP", "%-07"))
    expect(page.locator(CLICKED)).to_have_text(["MonthJul"], timeout=PATIENCE_MS)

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


def test_athens_shows_one_recording_with_a_filter_without_it_and_alone(visitor, loaded):
    query = """SELECT count(*), 3.6 * sum(traffic_metres) / sum(traffic_seconds)
               FROM marts.pneuma_tracks WHERE recording = %s AND vehicle_type LIKE %s"""
    [(vehicles, first_speed)] = loaded.rows(query, "20181024_d1_0830_0900", "%")
    visitor.open("athens")
    visitor.choose("recording", "20181024_d2_0830_0900")
    visitor.choose("vehicle_type", "Car")
    visitor.apply()
    [(cars, speed)] = loaded.rows(query, "20181024_d2_0830_0900", "Car")
    visitor.expect_number("vehicles", str(cars))
    visitor.expect_number("speed", f"{speed:.1f}")

    visitor.page.get_by_role("button", name="Clear all").click()
    visitor.expect_number("vehicles", str(vehicles))
    visitor.expect_number("speed", f"{first_speed:.1f}")

    visitor.open_alone("athens", "vehicles")
    expect(visitor.page.locator(".header-line")).to_have_text(str(vehicles), timeout=PATIENCE_MS)

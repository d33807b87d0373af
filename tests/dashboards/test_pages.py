"""Real Superset in Chromium. What each page shows and exports is checked against SQL."""

import calendar
import math
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.dashboards import wait_for_charts
from tests.dashboards.stand_ins import TILE_COLOUR, tile_server
from tests.dashboards.visitor import PAGES, PATIENCE_MS, marks, picture
from tests.support import wait_until

pytestmark = pytest.mark.system

LOCAL_TIME = "measured_at AT TIME ZONE 'Europe/Tallinn'"


def open_and_see_every_chart(visitor, slug):
    hosts = set()
    visitor.page.on(
        "requestfailed",  # as every request to another host does, unless the page forbids it
        lambda request: request.failure == "csp" or hosts.add(urlsplit(request.url).hostname),
    )
    visitor.open(slug)
    for name, spec in PAGES[slug]["charts"].items():
        chart = visitor.chart(name)
        if spec["kind"] == "number":
            assert chart.locator(".header-line").inner_text()[-1] in "0123456789%", name
        elif spec["kind"] in ("table", "list"):
            expect(chart.locator("tbody td").first).to_be_visible(timeout=PATIENCE_MS)
        else:
            wait_until(lambda chart=chart: marks(chart.locator("canvas").first).sum() > 100)
    assert visitor.errors() == []
    assert hosts <= {"127.0.0.1", "tile.openstreetmap.org"}


def expect_base_map(visitor, name, tiles, lat, lon):
    canvas = visitor.chart(name).locator("canvas").first
    wait_until(lambda: (picture(canvas) == TILE_COLOUR).all(axis=2).mean() > 0.2)
    x, y = lon / 360 + 0.5, 0.5 - math.asinh(math.tan(math.radians(lat))) / math.tau
    wait_until(
        lambda: (
            visitor.page.wait_for_timeout(10)  # the browser's requests are answered only meanwhile
            or any((z, int(x * 2**z), int(y * 2**z)) in tiles for z in range(8, 20))
        )
    )


def figures(rows, key, value):
    return {row[key]: pytest.approx(float(row[value])) for row in rows if row[value]}


def test_athens(visitor, loaded):
    here = "recording = '20181024_d1_0830_0900'"
    with tile_server(visitor.page.context) as tiles:
        open_and_see_every_chart(visitor, "athens")
        [spot] = loaded.rows(f"SELECT lat, lon FROM marts.pneuma_recordings WHERE {here}")
        for name in ("speed_map", "event_map"):
            expect_base_map(visitor, name, tiles, *spot)
    for place, direction, count in loaded.rows(
        f"SELECT place, direction, count(*) FROM marts.pneuma_crossings WHERE {here} GROUP BY 1, 2"
    ):
        visitor.expect_row("detectors", place, direction, count)
    for kind, count, speed in loaded.rows(
        f"SELECT vehicle_type, vehicles, speed_kmh FROM marts.pneuma_vehicle_types WHERE {here}"
    ):
        visitor.expect_row("by_type", kind, count, f"{speed:.1f}")

    speeds = loaded.rows(
        f"""SELECT floor(time_s)::text, avg(speed_kmh) FROM marts.pneuma_points
            WHERE {here} AND track_id = 1 GROUP BY 1"""
    )
    shown = [tuple(row.values()) for row in visitor.export("path_speeds")]
    assert {second: float(kmh) for second, kmh in shown if kmh} == pytest.approx(
        dict(speeds), abs=0.5
    )
    flow = loaded.rows(
        f"SELECT minute::text, production_vkm_h FROM marts.pneuma_area_minutes WHERE {here}"
    )
    assert figures(visitor.export("area_diagram"), "minute", "Vehicle-km an hour") == dict(flow)

    visitor.choose("road", "Main street, backward")
    visitor.apply()
    passing = loaded.rows(
        f"""SELECT DISTINCT vehicle_type || ' ' || track_id FROM marts.pneuma_road_positions
            WHERE {here} AND place = 'Main street' AND direction = 'backward'"""
    )
    names = {"second", *(name for (name,) in passing)}
    wait_until(lambda: visitor.export("time_space")[0].keys() == names)


def test_taxi(visitor, loaded):
    with tile_server(visitor.page.context) as tiles:
        open_and_see_every_chart(visitor, "taxi")
        first_corner = "SELECT outline::jsonb -> 0 FROM marts.taxi_zone_map ORDER BY trips DESC"
        lon, lat = loaded.value(first_corner)
        expect_base_map(visitor, "zone_map", tiles, lat, lon)
    visitor.choose("service", "green")
    visitor.choose("period", "2024-02")
    visitor.choose("borough", "Queens")
    visitor.apply()
    [(trips, revenue, mean)] = loaded.rows(
        """SELECT count(*), sum(total_amount), avg(total_amount) FROM raw.green_trips
           JOIN meta.sources USING (source_id) JOIN raw.taxi_zones ON zone_id = pickup_zone_id
           WHERE name = 'green_tripdata_2024-02' AND borough = 'Queens'
             AND passenger_count IS DISTINCT FROM 0"""
    )
    visitor.expect_number("trips", f"{trips:,}")
    visitor.expect_number("revenue", f"${revenue:,.0f}")
    visitor.expect_number("price", f"${mean:.2f}")
    visitor.expect_row("revenue_parts", "2024-02", "green", f"{trips:,}")
    wait_for_charts(visitor.page)
    assert visitor.errors() == []


def test_tolls(visitor, loaded):
    open_and_see_every_chart(visitor, "tolls")
    a_day = loaded.value("SELECT sum(passages_per_day) FROM marts.toll_peak_hours")
    visitor.expect_number("daily_mean", f"{a_day:,.1f}".removesuffix(".0"))
    [(hour, passages)] = loaded.rows(
        "SELECT hour, passages_per_day FROM marts.toll_peak_hours ORDER BY rank LIMIT 1"
    )
    visitor.expect_row("peak_hours", hour, f"{passages:,.1f}")
    weekdays = loaded.rows("SELECT weekday_name, passages_per_day::float FROM marts.toll_weekdays")
    assert figures(visitor.export("weekdays"), "weekday_name", "Passages a day") == dict(weekdays)

    visitor.choose("vehicle_type", "TRUCK")
    visitor.apply()
    trucks = loaded.count("raw.toll_passages WHERE vehicle_type = 'TRUCK'")
    visitor.expect_number("passages", f"{trucks:,}")


def test_loads(visitor, loaded):
    open_and_see_every_chart(visitor, "loads")
    visitor.expect_number("out_of_date", "1")
    visitor.expect_row("to_reload", "air", "air_4_2023_1")
    [refusal] = loaded.rows(
        """SELECT to_char(refused_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI'), dataset, location,
           reason FROM meta.refusals"""
    )
    visitor.expect_row("refusals", *refusal)

    visitor.choose("dataset", "zones")
    visitor.apply()
    visitor.expect_number("sources", "2")
    visitor.expect_number("rejected", "1")
    visitor.expect_number("refused", "0")
    [(line, reason, text)] = loaded.rows("SELECT line, reason, text FROM meta.rejects")
    assert "<b>" in text
    visitor.expect_row("rejected_rows", "taxi_zone_lookup", line, reason, text)


def test_air(visitor, loaded):
    def means(key, condition="station_id = 8"):
        query = f"""SELECT {key}, avg(value)::float FROM raw.air_readings
                    WHERE indicator = 'NO2' AND {condition} GROUP BY 1"""
        return dict(loaded.rows(query))

    open_and_see_every_chart(visitor, "air")
    days = visitor.export("daily_pm10")
    assert len(days) == 2 * 365
    assert [day["PM10"] for day in days if day["day"].startswith("2022-04")] == [""] * 30
    verdicts = visitor.export("verdicts")
    assert len(verdicts) == loaded.count("marts.air_exceedances WHERE station_id = 8")
    assert {row["standard"] for row in verdicts} == {"EU", "EU 2030", "WHO 2021"}
    north = loaded.value(
        """SELECT 100 * (sum(hours) FILTER (WHERE direction = 'N') / sum(hours))::float
           FROM marts.air_wind_rose WHERE station_id = 8 AND direction NOT IN ('Calm', 'Unknown')"""
    )
    assert figures(visitor.export("wind_rose"), "at_least", "N")["0.5 m/s or more"] == north

    visitor.choose("pollutant", "NO2")
    visitor.apply()
    for station, mean in means("station_id", "true").items():
        visitor.expect_row("stations", f"Station {station}", "NO2", f"{mean:.1f}")
    wait_for_charts(visitor.page)
    months = visitor.chart("particles").locator("tbody td:first-child")
    expect(months).to_have_text(calendar.month_abbr[1:])
    by_month, by_weekday = visitor.export("by_month"), visitor.export("by_weekday")
    assert figures(by_month, "Month", "Mean") == means(f"to_char({LOCAL_TIME}, 'Mon')")
    assert figures(by_weekday, "Weekday", "Mean") == means(f"to_char({LOCAL_TIME}, 'Dy')")
    weekend = f"station_id = 8 AND extract(isodow FROM {LOCAL_TIME}) > 5"
    by_hour = means(f"extract(hour FROM {LOCAL_TIME})::text", weekend)
    assert figures(visitor.export("profile"), "local_hour", "Weekend") == by_hour
    south = loaded.value(
        """SELECT (sum(value_sum) / sum(hours))::float FROM marts.air_pollution_rose
           WHERE station_id = 8 AND indicator = 'NO2' AND direction = 'S'"""
    )
    assert figures(visitor.export("pollution_rose"), "indicator", "S") == {"NO2": south}

"""Loads one source of each dataset from its publisher.

Only `make test-live` runs this: pytest does not collect a file of this name by itself.
"""

import os

import pytest

# Read on import, before the tests' own settings point every address at nothing.
ADDRESSES = {
    name: os.getenv(name, "")
    for name in ("TAXI_URL", "TAXI_MIRROR_URL", "ZONES_URL", "TOLLS_URL", "PNEUMA_URL", "AIR_URL")
}


@pytest.fixture
def load(wayhouse):
    wayhouse.values |= ADDRESSES
    return lambda *arguments: wayhouse.run("load", *arguments, "--no-build")


@pytest.mark.parametrize(
    ("month", "options", "trips"), [("2024-01", [], 56_551), ("2020-10", ["--mirror"], 95_120)]
)
def test_taxi(wayhouse, load, month, options, trips):
    load("taxi", "--service=green", f"--months={month}", *options)
    # Months get published again, with a few trips more or less.
    assert wayhouse.value("SELECT rows_read FROM meta.sources") == pytest.approx(trips, rel=0.02)
    in_month = "SELECT avg((to_char(pickup_at, 'YYYY-MM') = %s)::int) FROM raw.green_trips"
    assert wayhouse.value(in_month, month) > 0.95


def test_zones(wayhouse, load):
    load("zones")
    assert wayhouse.count("raw.taxi_zones") == 265


def test_tolls(wayhouse, load):
    load("tolls")
    assert wayhouse.count("raw.toll_passages") == 10_000


def test_air(wayhouse, load):
    load("air", "--station=8", "--months=2024-07")
    hours = "SELECT DISTINCT count(*) FROM raw.air_readings GROUP BY station_id, indicator_id"
    assert wayhouse.rows(hours) == [(31 * 24,)]
    assert wayhouse.count("raw.air_stations WHERE station_id = 8") == 1


def test_pneuma(wayhouse, load):
    load("pneuma")
    assert wayhouse.count("raw.pneuma_tracks") >= 20
    in_athens = "lat BETWEEN 37.9 AND 38.1 AND lon BETWEEN 23.6 AND 23.8"
    assert wayhouse.value(f"SELECT bool_and({in_athens}) FROM raw.pneuma_points")

"""The publishers' own files load to answers that were computed apart, with pandas and DuckDB."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from tests.support import Wayhouse


@pytest.fixture(scope="module")
def loaded(real_data, new_database, tmp_path_factory):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("real"), new_database())
    for dataset, *sources in (
        ("pneuma", "pneuma"),
        ("tolls", "tolls/tolldata.tgz"),
        ("taxi", "taxi/*_tripdata_*", "taxi/layouts"),
        ("zones", "taxi/taxi_zone_lookup_old.csv", "taxi/taxi_zones.geojson"),
        ("air", "air"),
    ):
        wayhouse.run("load", dataset, *(real_data / source for source in sources), "--no-build")
    return wayhouse


def rows_of(table, source):
    return f"{table} JOIN meta.sources USING (source_id) WHERE name LIKE '{source}'"


def test_nothing_is_rejected(loaded):
    assert loaded.rows("SELECT * FROM meta.rejects") == []
    assert loaded.count("meta.sources") == 1 + 1 + 25 + 2 + 55


def test_pneuma(loaded):
    assert loaded.rows("SELECT count(*), sum(distance_m::numeric) FROM raw.pneuma_tracks") == [
        (20, Decimal("3645.44"))
    ]
    assert loaded.rows("SELECT count(*), sum(speed_kmh::numeric) FROM raw.pneuma_points") == [
        (60_765, Decimal("329172.1125"))
    ]


def test_tolls(loaded):
    by = "SELECT {}, count(*) FROM raw.toll_passages GROUP BY 1"
    assert dict(loaded.rows(by.format("vehicle_type"))) == {"CAR": 6438, "TRUCK": 2368, "VAN": 1194}
    assert dict(loaded.rows(by.format("payment_code"))) == {"PTE": 3376, "PTP": 3343, "PTC": 3281}
    assert loaded.value("SELECT sum(plaza_id) FROM raw.toll_passages") == 45_004_531


@pytest.mark.parametrize(
    ("month", "answer"),
    [
        ("2020-10", (95_120, Decimal("2196773.09"), 259, 42_510)),
        ("2024-01", (56_551, Decimal("1266922.59"), 512, 3_415)),
    ],
)
def test_green_months(loaded, month, answer):
    figures = """count(*), sum(total_amount::numeric),
        count(*) FILTER (WHERE passenger_count = 0), count(*) - count(passenger_count)"""
    trips = rows_of("raw.green_trips", f"green_tripdata_{month}")
    assert loaded.rows(f"SELECT {figures} FROM {trips}") == [answer]


def test_every_layout_since_2009(loaded):
    for service, trips in {"yellow": 46, "green": 43, "fhv": 106, "fhvhv": 14}.items():
        layouts = rows_of(f"raw.{service}_trips", "%") + " AND location LIKE '%layouts%'"
        found = loaded.rows(f"SELECT count(pickup_at), count(other_fields) FROM {layouts}")
        assert found == [(trips, 0)]


def test_zones_keep_their_literal_texts(loaded):
    assert loaded.rows("SELECT zone, service_zone FROM raw.taxi_zones WHERE zone_id > 263") == [
        ("NV", "N/A"),
        ("NA", "N/A"),
    ]
    assert loaded.count("raw.taxi_zone_shapes") == 263


def test_air_csv(loaded):
    assert loaded.count(rows_of("raw.air_readings", "air_8_%")) == 314_140
    days_over_50 = f"""
        SELECT extract(year FROM day), count(*) FROM (
            SELECT (measured_at AT TIME ZONE 'Europe/Tallinn')::date AS day
            FROM {rows_of("raw.air_readings", "air_8_%")} AND indicator = 'PM10'
            GROUP BY 1 HAVING avg(value) > 50 AND count(*) >= 18
        ) days GROUP BY 1"""
    assert dict(loaded.rows(days_over_50)) == {2020: 3, 2021: 1, 2022: 4}


def test_air_replies(loaded):
    july = rows_of("raw.air_readings", "monitoring_2024-07%")
    assert loaded.count(july) == 14_880
    first_ozone = f"SELECT measured_at, value FROM {july} AND station_id = 8 AND indicator = 'O3'"
    assert min(loaded.rows(first_ozone)) == (datetime(2024, 6, 30, 22, tzinfo=UTC), 25.6)
    hours = "SELECT count(DISTINCT measured_at) FROM raw.air_readings WHERE indicator_id > 0"
    assert loaded.value(hours) == 5 * 744


def test_duckdb_reads_the_same_from_the_lake(loaded):
    for table in ("pneuma_points", "toll_passages", "green_trips", "yellow_trips", "air_readings"):
        assert loaded.lake_rows(table) == [(loaded.count(f"raw.{table}"),)]

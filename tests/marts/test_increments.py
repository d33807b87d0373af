"""One warehouse that is built, changed in every way, and built again."""

import json
import shutil
from datetime import date, datetime
from types import SimpleNamespace

import polars as pl
import pytest

from mage_project import samples
from tests.marts.building import MODELS, contents, dbt_runs, refresh
from tests.support import Wayhouse

UNTOUCHED = {
    "marts.pneuma_flow": "recording LIKE '%d1%'",
    "staging.int_pneuma_seconds": (
        "source_id IN (SELECT source_id FROM meta.sources WHERE name LIKE '%d1%')"
    ),
    "staging.int_taxi_routes": "service = 'fhv'",
    "staging.int_air_days": "station_id = 5",
}
OWN_VIEWS = """
    CREATE VIEW public.my_trips AS SELECT service, total_amount FROM marts.taxi_trips;
    CREATE VIEW marts.my_days AS SELECT day, mean FROM marts.air_daily;
    CREATE MATERIALIZED VIEW public.my_limits AS TABLE marts.air_limits;
    GRANT SELECT ON marts.taxi_trips, marts.air_daily, marts.air_limits TO PUBLIC"""


def row_versions(wayhouse):
    return [wayhouse.rows(f"SELECT xmin, ctid FROM {t} WHERE {c}") for t, c in UNTOUCHED.items()]


def write_loose_trips(folder):
    """February and March in a file whose name says neither, and a pickup in the year 9000."""
    files = [
        samples.taxi.write_month(folder, "green", m, trips=300) for m in ("2024-02", "2024-03")
    ]
    trips = pl.concat(map(pl.read_parquet, files))
    stray = trips.filter(pl.col("passenger_count") > 0).head(10)
    stray = stray.with_columns(lpep_pickup_datetime=datetime(9000, 1, 1))
    pl.concat([trips, stray], how="vertical_relaxed").write_parquet(folder / "trips.parquet")
    return folder / "trips.parquet"


def write_trip_with_coordinates(folder):
    (file := folder / "green_tripdata_2015-01.csv").write_text(
        "lpep_pickup_datetime,pickup_longitude,pickup_latitude\n2015-01-15 12:00:00,-73.78,40.65\n"
    )
    return file


def add_refund(file):
    trips = pl.read_parquet(file)
    charged = trips.filter(pl.col("passenger_count") > 0, pl.col("total_amount") > 0).tail(1)
    pl.concat([trips, charged.with_columns(-pl.col("total_amount"))]).write_parquet(file)


def write_reordered_delivery(folder):
    """Most of the same passages, in another order."""
    folder.mkdir()
    for name, content in samples.tolls.delivery_files(300).items():
        (folder / name).write_bytes(b"\n".join(reversed(content.splitlines()[:250])))
    return folder


def load_first(wayhouse, folder):
    months = [("green", "2024-01"), ("green", "2024-02"), ("yellow", "2024-01"), ("fhv", "2024-01")]
    wayhouse.load("taxi", *(samples.taxi.write_month(folder, *m, trips=500) for m in months))
    names = [f"20181024_d{drone}_0830_0900" for drone in (1, 2, 3)]
    wayhouse.load("pneuma", *(samples.pneuma.write_recording(folder, n, vehicles=4) for n in names))
    wayhouse.load("places", samples.places.write_places(folder, names[0]))
    deliveries = [
        samples.tolls.write_delivery(folder, passages=300, seed=seed, name=f"tolls{seed}.tgz")
        for seed in (0, 1)
    ]
    wayhouse.load("tolls", *deliveries)
    months = [(8, 2022, 12), (8, 2023, 1), (8, 2023, 2), (5, 2023, 1)]
    wayhouse.load("air", *(samples.air.write_csv(folder, *month) for month in months))


def change(wayhouse, folder):
    wayhouse.load("zones", samples.zones.write_lookup(folder), samples.zones.write_shapes(folder))
    replacement = samples.taxi.write_month(folder, "green", "2024-01", trips=400, seed=1)
    add_refund(replacement)
    wayhouse.load("taxi", replacement, write_loose_trips(folder / "loose"))
    name = "20181024_d2_0830_0900"
    wayhouse.load("pneuma", samples.pneuma.write_recording(folder, name, vehicles=5, seed=1))
    wayhouse.load("places", samples.places.write_places(folder, name))
    wayhouse.load("taxi", write_trip_with_coordinates(folder))
    wayhouse.load("tolls", write_reordered_delivery(folder / "again"))
    overlap = samples.air.write_csv(folder / "overlap", 8, 2023, 2, seed=1)
    catalogue = folder / "stations.json"
    station = {"id": 8, "geometry": {"type": "Point"}, "properties": {"name": "Tartu"}}
    catalogue.write_text(json.dumps({"features": [station]}))
    wayhouse.load("air", shutil.move(overlap, folder / "more.csv"), catalogue, station="8")
    for name in ("yellow_tripdata_2024-01", "20181024_d3_0830_0900", "tolls1.tgz", "air_8_2022_12"):
        wayhouse.unload(name)
    # What a file may hold, put where it would land.
    wayhouse.rows(
        """INSERT INTO raw.taxi_zones TABLE raw.taxi_zones;
           INSERT INTO raw.pneuma_tracks TABLE raw.pneuma_tracks;
           INSERT INTO raw.pneuma_points TABLE raw.pneuma_points;
           UPDATE raw.green_trips
           SET pickup_at = NULL, total_amount = NULL, pickup_zone_id = NULL, distance_mi = 'NaN',
               fare_amount = 'Infinity', payment_type = 42, passenger_count = 1
           WHERE ctid IN (
               SELECT trips.ctid FROM raw.green_trips trips JOIN meta.sources USING (source_id)
               WHERE name = 'green_tripdata_2024-01' LIMIT 5)"""
    )


@pytest.fixture(scope="module")
def story(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("story")
    wayhouse = Wayhouse(folder / "home", new_database())
    load_first(wayhouse, folder / "first")
    refresh(wayhouse)
    wayhouse.rows(OWN_VIEWS)
    story = SimpleNamespace(wayhouse=wayhouse, first=contents(wayhouse))
    story.versions_before = row_versions(wayhouse)

    change(wayhouse, folder / "second")
    refresh(wayhouse)
    story.incremental, story.versions_after = contents(wayhouse), row_versions(wayhouse)

    with wayhouse.database.session() as reader:
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
        marts = "SELECT table_name FROM information_schema.tables WHERE table_schema = 'marts'"
        for (mart,) in wayhouse.rows(marts):
            reader.execute(f"SELECT count(*) FROM marts.{mart}")
        story.output = wayhouse.run("build", "--full-refresh")
        reader.execute("SELECT xmin, ctid FROM staging.int_air_days WHERE station_id = 5")
        story.versions_read = reader.fetchall()
    story.rebuilt, story.versions_rebuilt = contents(wayhouse), row_versions(wayhouse)
    return story


def test_increments_equal_a_full_rebuild(story):
    assert story.incremental == story.rebuilt
    assert all(story.rebuilt.values())
    same = {table for table, rows in story.rebuilt.items() if rows == story.first[table]}
    assert same == {f"marts.{seed.stem}" for seed in (MODELS.parent / "seeds").glob("*.csv")}


def test_only_a_full_rebuild_writes_the_rows_of_unchanged_sources(story):
    assert story.versions_after == story.versions_before
    assert all(a != b for a, b in zip(story.versions_after, story.versions_rebuilt, strict=True))


def test_an_open_transaction_neither_holds_up_a_rebuild_nor_sees_it(story):
    assert "tests passed" in story.output
    assert story.versions_read == story.versions_after[-1]


def test_own_views_and_grants_survive(story):
    wayhouse = story.wayhouse
    assert wayhouse.count("public.my_trips") == wayhouse.count("marts.taxi_trips") > 0
    assert wayhouse.count("marts.my_days") == wayhouse.count("marts.air_daily") > 0
    assert wayhouse.count("public.my_limits") > 0
    for mart in ("taxi_trips", "air_daily", "air_limits"):
        assert wayhouse.value(f"SELECT has_table_privilege('public', 'marts.{mart}', 'SELECT')")


def test_zones_that_come_late_and_twice_name_each_trip_once(story):
    count, named = story.wayhouse.rows(
        "SELECT count(*), count(*) FILTER (WHERE pickup_borough <> 'Unknown') FROM marts.taxi_trips"
    )[0]
    assert count == story.wayhouse.count("raw.green_trips WHERE passenger_count IS DISTINCT FROM 0")
    assert named > 0.9 * count
    located = "SELECT pickup_zone FROM marts.taxi_zone_month WHERE month = '2015-01-01'"
    assert story.wayhouse.rows(located) == [("JFK Airport",)]


def test_a_file_with_no_month_in_its_name_goes_by_its_pickups(story):
    months = "SELECT DISTINCT month FROM marts.taxi_zone_month ORDER BY 1"
    assert story.wayhouse.rows(months)[1:] == [(date(2024, month, 1),) for month in (1, 2, 3)]
    strays = "SELECT stray_dates FROM marts.taxi_quality WHERE source LIKE 'trips%'"
    assert story.wayhouse.value(strays) >= 10


def test_trips_with_no_time_total_or_zone_stay_in_the_totals(story):
    assert story.wayhouse.rows(
        """SELECT month, pickup_zone, trips, revenue FROM marts.taxi_payments
           WHERE payment = 'Code 42'"""
    ) == [(date(2024, 1, 1), "Unknown", 5, None)]


def test_overlapping_sources_count_once(story):
    wayhouse = story.wayhouse
    assert (wayhouse.count("raw.toll_passages"), wayhouse.count("marts.toll_passages")) == (
        550,
        300,
    )
    hours = "(SELECT DISTINCT station_id, indicator, measured_at FROM raw.air_readings) hours"
    assert wayhouse.count("marts.air_readings") == wayhouse.count(hours)
    assert wayhouse.count(hours) < wayhouse.count("raw.air_readings")


def test_a_catalogue_that_comes_late_names_the_station(story):
    stations = story.wayhouse.rows("SELECT DISTINCT station FROM marts.air_exceedances")
    assert sorted(stations) == [("Station 5",), ("Tartu (8)",)]


def test_every_model_and_column_is_described(story):
    assert not story.wayhouse.rows(
        """SELECT relname, attname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
           WHERE relnamespace IN ('marts'::regnamespace, 'staging'::regnamespace) AND attnum > 0
             AND relname IN (SELECT model FROM staging.built_models)
             AND (col_description(attrelid, attnum) IS NULL OR obj_description(attrelid) IS NULL)"""
    )


def test_dbt_rests_until_a_threshold_changes(story):
    wayhouse = story.wayhouse
    runs, stops = dbt_runs(wayhouse), wayhouse.value("SELECT sum(stops) FROM marts.pneuma_tracks")
    refresh(wayhouse)
    refresh(wayhouse, "table")
    assert dbt_runs(wayhouse) == runs

    wayhouse.values["MART_VARIABLES"] = "pneuma_shortest_stop_s=9999"
    refresh(wayhouse, "pneuma")
    assert stops > wayhouse.value("SELECT sum(stops) FROM marts.pneuma_recordings") == 0
    # The flow reads the events, to know who is parked.
    assert row_versions(wayhouse)[1:] == story.versions_rebuilt[1:]

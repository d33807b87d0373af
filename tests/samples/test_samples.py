import csv
import json
import tarfile
from collections import Counter
from datetime import date

import numpy as np
import polars as pl
import pytest

from mage_project.samples import air, pneuma, taxi, tolls, write_demo, zones

WRITERS = {
    "pneuma": lambda folder, seed: pneuma.write_recording(folder, vehicles=3, seed=seed),
    "tolls": lambda folder, seed: tolls.write_delivery(folder, passages=50, seed=seed),
    "parquet": lambda folder, seed: taxi.write_month(folder, trips=50, seed=seed),
    "gzip": lambda folder, seed: taxi.write_month(folder, trips=50, seed=seed, suffix=".csv.gz"),
    "air": lambda folder, seed: air.write_csv(folder, seed=seed),
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return write_demo(tmp_path_factory.mktemp("demo"))


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_the_seed_alone_decides_the_bytes(write, tmp_path, monkeypatch):
    first = write(tmp_path / "first", 0).read_bytes()
    monkeypatch.setattr("time.time", lambda: 2_000_000_000.0)
    assert write(tmp_path / "later", 0).read_bytes() == first
    assert write(tmp_path / "other", 1).read_bytes() != first


def test_the_demo_has_every_dataset_and_no_file_twice(demo):
    assert list(demo) == ["zones", "taxi", "tolls", "pneuma", "places", "air"]
    contents = [path.read_bytes() for paths in demo.values() for path in paths]
    assert len(set(contents)) == len(contents)


def test_a_track_agrees_with_its_points(demo):
    types, stops, harsh_brakers = set(), 0, 0
    for line in demo["pneuma"][0].read_text().splitlines()[1:]:
        _, vehicle_type, distance, average, *points = line.removesuffix("; ").split("; ")
        lat, lon, kmh, acceleration, _, time = np.array(points, float).reshape(-1, 6).T
        each_second = np.r_[0 : len(time) : 25, -1]
        north, east = np.diff(lat[each_second]) * 111_000, np.diff(lon[each_second]) * 87_850
        assert np.hypot(north, east).sum() == pytest.approx(float(distance), rel=0.02)
        assert kmh.mean() == pytest.approx(float(average), abs=0.001)
        assert np.allclose(np.diff(time), 0.04)
        assert np.allclose(np.gradient(kmh / 3.6, time), acceleration, atol=0.3)
        types.add(vehicle_type)
        stops += kmh.min() < 1
        harsh_brakers += acceleration.min() < -4
    assert len(types) == 6
    assert stops > 20
    assert 0 < harsh_brakers < 25


def test_the_archive_holds_three_files_that_agree(tmp_path, monkeypatch):
    monkeypatch.setattr(tolls, "BATCH_ROWS", 40)
    with tarfile.open(tolls.write_delivery(tmp_path, passages=100)) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive}
    assert files == tolls.delivery_files(100, 0)
    vehicles = [line.split(b",") for line in files["vehicle-data.csv"].split(b"\r\n")]
    plazas = [line.split(b"\t") for line in files["tollplaza-data.tsv"].split(b"\r\n")]
    payments = files["payment-data.txt"].splitlines()
    assert [int(vehicle[0]) for vehicle in vehicles] == list(range(1, 101))
    for vehicle, plaza, payment in zip(vehicles, plazas, payments, strict=True):
        assert vehicle[:5] == plaza[:5]
        assert (payment[7:31], payment[43:47], payment[62:]) == (vehicle[1], plaza[5], vehicle[5])


@pytest.mark.parametrize("service", ["yellow", "green", "fhv", "fhvhv"])
def test_csv_and_parquet_hold_the_same_trips(service, tmp_path):
    parquet = pl.read_parquet(taxi.write_month(tmp_path, service, trips=500))
    parquet = parquet.cast({pl.Null: pl.String})
    text = taxi.write_month(tmp_path, service, trips=500, suffix=".csv.gz")
    assert parquet.height == 500
    assert pl.read_csv(text, schema=parquet.schema).equals(parquet)


def test_a_taxi_month_has_rush_hours_and_a_little_dirt(demo):
    trips = pl.read_parquet(demo["taxi"][0])
    pickups = trips["tpep_pickup_datetime"]
    by_hour = Counter(pickups.dt.hour())
    assert by_hour[18] > 5 * by_hour[4]
    assert (pickups.dt.year() != 2024).sum() == 2
    assert (trips["trip_distance"] > 1000).sum() == 1
    assert 0 < (trips["total_amount"] < 0).mean() < 0.02
    assert 0 < (trips["passenger_count"] == 0).sum() < trips["passenger_count"].null_count()
    assert trips.filter(payment_type=2)["tip_amount"].sum() == 0
    assert trips.select(pl.corr("trip_distance", "fare_amount", method="spearman")).item() > 0.85


def test_the_shapes_are_the_zones_of_the_lookup(tmp_path):
    lookup = list(csv.DictReader(zones.write_lookup(tmp_path).read_text().splitlines()))
    features = json.loads(zones.write_shapes(tmp_path).read_text())["features"]
    assert [int(zone["LocationID"]) for zone in lookup] == list(range(1, 266))
    assert [f["properties"]["zone"] for f in features] == [zone["Zone"] for zone in lookup[:263]]


def test_the_air_csv_changes_its_clock_like_the_real_one(tmp_path):
    spring = air.write_csv(tmp_path, month=3).read_text("utf-8-sig")
    autumn = air.write_csv(tmp_path, month=10).read_text("utf-8-sig")
    assert [spring.count(f"2023-03-26 0{hour}:00") for hour in (2, 3, 4, 5)] == [1, 0, 0, 1]
    assert autumn.count("2023-10-29 03:00") == 1


def test_january_has_a_few_days_over_the_particle_limit(tmp_path):
    hours = pl.read_csv(air.write_csv(tmp_path), separator=";", decimal_comma=True)
    days = hours.group_by(pl.col("Kuupäev").str.head(10)).agg(pl.mean("PM10"))
    assert 1 <= (days["PM10"] > 50).sum() <= 5


@pytest.mark.parametrize(
    ("day", "row", "hours"),
    [
        (date(2024, 1, 15), 0, [0, 0, 0]),
        (date(2024, 3, 31), 3, [5, 6, 7]),
        (date(2024, 7, 1), 0, [1, 2, 3]),
        (date(2024, 10, 27), 2, [3, 3, 3]),
    ],
)
def test_the_reply_mislabels_later_series_in_summer_time(day, row, hours):
    reply = air.reply([8], day, day, indicators=(21, 23, 6))
    assert len(reply) == 3 * 24
    assert [int(reading["measured"][11:13]) for reading in reply[3 * row :][:3]] == hours

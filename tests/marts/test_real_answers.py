"""The marts of a real drone recording and toll delivery, against known answers and pandas."""

import tarfile

import numpy as np
import pandas as pd
import pytest

from tests.marts.answers import assert_same
from tests.marts.building import refresh
from tests.support import Wayhouse


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("real") / "home", new_database())
    wayhouse.load("tolls", real_data / "tolls" / "tolldata.tgz")
    wayhouse.load("pneuma", real_data / "pneuma")
    refresh(wayhouse, "tolls", "pneuma")
    return wayhouse


@pytest.fixture(scope="module")
def passages(real_data):
    with tarfile.open(real_data / "tolls" / "tolldata.tgz") as archive:
        rows = pd.read_csv(archive.extractfile("tollplaza-data.tsv"), sep="\t", header=None)
    passed_at = pd.to_datetime(rows[1], format="%a %b %d %H:%M:%S %Y")
    return pd.DataFrame({"passed_at": passed_at, "plaza": rows[5], "is_heavy": rows[3] == "truck"})


@pytest.fixture(scope="module")
def steps(real_data):
    tracks = []
    for line in next((real_data / "pneuma").glob("*.csv")).read_text().splitlines()[1:]:
        track, kind, _, _, *fields = line.rstrip("; ").split("; ")
        points = np.array(fields, float).reshape(-1, 6)
        speed, time = points[:, 2] / 3.6, points[:, 5]
        seconds = np.diff(time)
        metres = seconds * (speed[1:] + speed[:-1]) / 2
        columns = {"time": time[:-1], "seconds": seconds, "metres": metres}
        tracks.append(pd.DataFrame(columns).assign(track=int(track), kind=kind))
    return pd.concat(tracks)


def test_every_mart_of_the_recording_has_all_its_time_and_distance(built):
    for mart in ("flow", "speed_grid", "speeds", "recordings"):
        totals = built.rows(
            f"SELECT sum(vehicle_seconds), sum(vehicle_metres) FROM marts.pneuma_{mart}"
        )
        assert totals[0] == pytest.approx((2429.8, 3652.28), abs=0.005)
    tracks = built.rows("SELECT count(*), sum(published_distance_m) FROM marts.pneuma_tracks")
    assert tracks[0] == pytest.approx((20, 3645.44))


def test_flow_by_minute_and_type(built, steps):
    expected = steps.groupby([steps.time // 60, "kind"])[["seconds", "metres"]].sum()
    query = "SELECT minute, vehicle_type, vehicle_seconds, vehicle_metres FROM marts.pneuma_flow"
    assert_same(built, query, expected)


def test_stops_by_track(built, steps):
    seconds = steps.groupby(["track", steps.time // 1])[["seconds", "metres"]].sum()
    is_standing = 3.6 * seconds.metres / seconds.seconds < 2
    runs = (is_standing != is_standing.shift()).cumsum()
    spells = seconds[is_standing].groupby(["track", runs[is_standing]]).seconds.sum().round(3)
    expected = spells[spells >= 3].groupby("track").agg(["count", "sum"])
    query = "SELECT track_id, stops, stopped_s FROM marts.pneuma_tracks WHERE stops > 0"
    assert_same(built, query, expected)


def test_tolls(built):
    query = "SELECT {}, sum(passages) FROM marts.toll_hourly GROUP BY 1"
    types = dict(built.rows(query.format("vehicle_type")))
    assert types == {"CAR": 6438, "TRUCK": 2368, "VAN": 1194}
    assert dict(built.rows(query.format("payment_code"))) == {"PTE": 3376, "PTP": 3343, "PTC": 3281}
    assert built.value("SELECT sum(plaza_id) FROM marts.toll_passages") == 45_004_531
    assert built.value("SELECT sum(heavy_passages) FROM marts.toll_plazas") == 2368


def test_toll_hours_and_weekdays_are_compared_by_the_day(built, passages):
    """The delivery runs from noon on a Thursday to a Sunday evening, so totals would mislead."""
    counts = passages.resample("h", on="passed_at").size()
    hours = counts.groupby(counts.index.hour).agg(["sum", "count", "mean"])
    hours["rank"] = hours["mean"].rank(method="min", ascending=False)
    hours["share"] = hours["mean"] / hours["mean"].sum()
    query = """SELECT hour, passages, days, passages_per_day, rank, share_of_day
               FROM marts.toll_peak_hours"""
    assert_same(built, query, hours)
    assert hours["sum"].idxmax() != hours["mean"].idxmax()

    week = counts.groupby([counts.index.weekday + 1, counts.index.hour]).agg(
        ["sum", "count", "mean"]
    )
    query = "SELECT weekday, passages, hours, passages_per_day FROM marts.toll_weekdays"
    assert_same(built, query, week.groupby(level=0).sum())


def test_each_plazas_peak_hour_and_heavy_share(built, passages):
    hours = pd.crosstab(passages.plaza, passages.passed_at.dt.hour)
    expected = passages.groupby("plaza").is_heavy.agg(["count", "mean"])
    query = """SELECT plaza_id, passages, heavy_share, peak_hour, peak_hour_passages
               FROM marts.toll_plazas"""
    assert_same(built, query, expected.assign(hour=hours.idxmax(axis=1), most=hours.max(axis=1)))

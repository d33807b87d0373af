"""The marts of the real toll delivery, against known answers and pandas."""

import tarfile

import pandas as pd
import pytest

from tests.marts.answers import assert_same
from tests.marts.building import refresh
from tests.support import Wayhouse


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("real") / "home", new_database())
    wayhouse.load("tolls", real_data / "tolls" / "tolldata.tgz")
    refresh(wayhouse, "tolls")
    return wayhouse


@pytest.fixture(scope="module")
def passages(real_data):
    with tarfile.open(real_data / "tolls" / "tolldata.tgz") as archive:
        rows = pd.read_csv(archive.extractfile("tollplaza-data.tsv"), sep="\t", header=None)
    passed_at = pd.to_datetime(rows[1], format="%a %b %d %H:%M:%S %Y")
    return pd.DataFrame({"passed_at": passed_at, "plaza": rows[5], "is_heavy": rows[3] == "truck"})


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

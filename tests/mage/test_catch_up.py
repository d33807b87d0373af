from datetime import UTC, datetime
from functools import partial

import pytest

from mage_project.datasets import Options
from mage_project.samples import air, taxi
from mage_project.utils.errors import WayhouseError


@pytest.fixture
def catch_up(wayhouse, publisher, monkeypatch):
    wayhouse.values |= publisher.settings

    def on(day, name, **variables):
        now = datetime.fromisoformat(day).replace(hour=2, tzinfo=UTC)
        monkeypatch.setattr("mage_project.sources.run.Options", partial(Options, now=now))
        entries = wayhouse.load(name, catch_up=True, **variables)
        return {e.name.partition(".")[0]: e.status for e in entries if e.status != "skipped"}

    return on


@pytest.fixture
def publish(publisher, tmp_path):
    def months(service, *months):
        files = (taxi.write_month(tmp_path / "out", service, month, trips=20) for month in months)
        return [publisher.publish("trip-data", file) for file in files]

    return months


def test_each_stored_service_gets_the_months_after_its_last(wayhouse, catch_up, publish, tmp_path):
    for service, month in (("green", "2023-06"), ("green", "2023-12"), ("yellow", "2024-01")):
        wayhouse.load("taxi", taxi.write_month(tmp_path, service, month, trips=20))
    publish("green", "2023-11", "2024-01", "2024-02")
    publish("yellow", "2024-01", "2024-02")
    publish("fhv", "2024-02")
    assert catch_up("2024-05-01", "taxi") == {
        "green_tripdata_2024-01": "loaded",
        "green_tripdata_2024-02": "loaded",
        "yellow_tripdata_2024-02": "loaded",
    }
    assert catch_up("2024-05-02", "taxi") == {}


def test_with_nothing_stored_it_starts_at_the_usual_month(catch_up, publish):
    publish("yellow", "2023-12", "2024-01", "2024-02")
    loaded = catch_up("2024-05-01", "taxi", service="yellow")
    assert loaded == {"yellow_tripdata_2024-01": "loaded", "yellow_tripdata_2024-02": "loaded"}


def test_a_month_that_failed_leaves_no_gap(wayhouse, catch_up, publish, publisher, tmp_path):
    wayhouse.load("taxi", taxi.write_month(tmp_path, "green", "2023-12", trips=20))
    january, _ = publish("green", "2024-01", "2024-02")
    publisher.faults[january].append(410)
    assert catch_up("2024-05-01", "taxi") == {
        "green_tripdata_2024-01": "refused",
        "green_tripdata_2024-02": "loaded",
    }
    assert catch_up("2024-05-02", "taxi") == {"green_tripdata_2024-01": "loaded"}


def test_air_goes_on_from_the_month_of_its_last_reading(wayhouse, catch_up, tmp_path):
    wayhouse.load("air", air.write_csv(tmp_path, 8, 2023, 11), air.write_csv(tmp_path, 8, 2023, 12))
    outcome = catch_up("2024-02-10", "air")
    assert {name: status for name, status in outcome.items() if "_8_" in name} == {
        "air_8_2023_12": "replaced",
        "air_8_2024_1": "loaded",
        "air_8_2024_2": "loaded",
    }
    assert [name for name in catch_up("2024-02-11", "air") if "_8_" in name] == ["air_8_2024_2"]


def test_a_dataset_without_months_cannot_catch_up(catch_up):
    with pytest.raises(WayhouseError, match="not published by month"):
        catch_up("2024-05-01", "tolls")

"""Downloads, against a stand-in for the publishers."""

import io
import threading
import zipfile
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

from mage_project.samples import pneuma, tolls, zones
from mage_project.samples.taxi import write_month
from mage_project.storage import downloads
from mage_project.utils.errors import WayhouseError
from mage_project.utils.values.months import add_months

ARCHIVE = "/records/pNEUMA_dataset.zip"


@pytest.fixture(autouse=True)
def pauses(wayhouse, publisher, monkeypatch):
    """Points Wayhouse at the stand-in, and notes the pauses between tries, taking none."""
    wayhouse.values |= publisher.settings
    taken = []
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=taken.append))
    return taken


@pytest.fixture
def january(publisher, month):
    return publisher.publish("trip-data", month(3000))


def fetch(wayhouse, months="2024-01", **variables):
    return wayhouse.load("taxi", service="green", months=months, **variables)


def test_services_by_months(wayhouse, publisher, tmp_path):
    for service in ("yellow", "green"):
        for name in ("2023-12", "2024-01"):
            publisher.publish("trip-data", write_month(tmp_path, service, name, trips=50))
    wayhouse.run(
        "load", "taxi", "--service=yellow,green", "--months=2023-12..2024-01", "--no-build"
    )
    assert (wayhouse.count("raw.yellow_trips"), wayhouse.count("raw.green_trips")) == (100, 100)


def test_the_csv_mirror(wayhouse, publisher, month):
    publisher.publish("mirror/green", month(50, suffix=".csv.gz"))
    assert fetch(wayhouse, mirror=True)[0].rows_loaded == 50


def test_downloads_overlap(wayhouse, publisher, month):
    both_asked = threading.Barrier(2, timeout=60)
    for name in ("2024-01", "2024-02"):
        publisher.faults[publisher.publish("trip-data", month(50, name))] = [both_asked.wait]
    fetch(wayhouse, "2024-01..2024-02")
    assert not both_asked.broken
    assert wayhouse.count("raw.green_trips") == 100


def test_a_file_is_fetched_again_only_when_it_has_changed(wayhouse, publisher, month, january):
    first, second = fetch(wayhouse), fetch(wayhouse)
    publisher.publish("trip-data", month(2000))
    statuses = [entry.status for entry in (*first, *second, *fetch(wayhouse))]
    assert statuses == ["loaded", "unchanged", "replaced"]
    assert [exchange.status for exchange in publisher.log] == [200, 304, 200]


def test_passing_faults_are_retried_after_growing_pauses(wayhouse, publisher, january, pauses):
    publisher.faults[january] = [503, 502, 500]
    assert fetch(wayhouse)[0].rows_loaded == 3000
    assert pauses == [0.5, 1, 2]


def test_the_pause_that_a_server_asks_for_is_kept(wayhouse, publisher, january, pauses):
    later = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    publisher.faults[january] = [(429, "7"), (503, later), (503, "soon"), 429]
    assert fetch(wayhouse)[0].rows_loaded == 3000
    assert pauses == [7, pytest.approx(170, abs=30), 2, 32]


def test_a_server_that_asks_for_an_hour_is_left_alone(wayhouse, publisher, january):
    publisher.faults[january] = [(429, "3600")]
    assert "a pause of 60 minutes" in fetch(wayhouse)[0].detail
    assert len(publisher.log) == 1


def test_a_403_for_a_month_that_must_exist_is_throttling(wayhouse, publisher, january, pauses):
    publisher.faults[january] = [403] * 7
    assert "asked too often" in fetch(wayhouse)[0].detail
    assert sum(pauses) == 60
    assert fetch(wayhouse)[0].rows_loaded == 3000


def test_a_recent_month_that_was_fetched_before_must_exist(wayhouse, publisher, month):
    recent = f"{add_months(date.today(), -1):%Y-%m}"
    path = publisher.publish("trip-data", month(50, recent))
    fetch(wayhouse, recent)
    publisher.faults[path] = [403]
    assert fetch(wayhouse, recent)[0].status == "unchanged"


def test_a_403_for_any_other_url_is_final(wayhouse, publisher, pauses):
    assert "403" in wayhouse.load("taxi", f"{publisher.url}/private.csv")[0].detail
    assert pauses == []


def test_a_server_that_falls_silent_is_asked_again(wayhouse, publisher, january, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT_S", 2)
    asked_again = threading.Event()
    publisher.faults[january] = [lambda: asked_again.wait(60), asked_again.set]
    assert fetch(wayhouse)[0].rows_loaded == 3000
    assert asked_again.is_set()


def test_a_broken_transfer_is_never_used_and_resumes_even_in_a_later_run(
    wayhouse, publisher, january
):
    publisher.faults[january] = ["cut"] * 5
    assert "broke off" in fetch(wayhouse)[0].detail
    assert wayhouse.count("meta.sources") == 0
    assert fetch(wayhouse)[0].rows_loaded == 3000
    assert sum(exchange.size for exchange in publisher.log) == len(publisher.files[january])


def test_halves_of_two_versions_are_never_joined(wayhouse, publisher, month, january):
    publisher.faults[january] = ["cut", lambda: publisher.publish("trip-data", month(2000))]
    assert fetch(wayhouse)[0].rows_loaded == 2000


def test_a_month_that_need_not_exist_is_asked_for_once(wayhouse, publisher):
    arguments = ("load", "taxi", "--no-build", "--service=green", "--months")
    assert "not yet published" in wayhouse.run(*arguments, f"{add_months(date.today(), -1):%Y-%m}")
    late = f"{add_months(date.today(), -5):%Y-%m}"
    assert "not yet published" in wayhouse.load("taxi", service="fhv", months=late)[0].detail
    assert "begin in 2014-01" in fetch(wayhouse, "2012-01")[0].detail
    assert len(publisher.log) == 3


def test_a_web_page_is_not_data_and_not_cached(wayhouse, publisher, january):
    fetch(wayhouse)
    data, publisher.files[january] = publisher.files[january], b"\n<!DOCTYPE html><h1>Sign in"
    assert "web page" in fetch(wayhouse)[0].detail
    assert [path.read_bytes() for path in wayhouse.home.glob("downloads/*/green*")] == [data]


def test_any_url_is_a_source_and_its_key_is_not_stored(wayhouse, publisher, january):
    with_login = publisher.url.replace("//", "//me:secret@")
    wayhouse.load("taxi", f"{with_login}{january}?token=secret")
    assert wayhouse.rows("SELECT name, location FROM meta.sources") == [
        ("green_tripdata_2024-01", publisher.url + january)
    ]


def test_tolls_and_zones_need_no_arguments(wayhouse, publisher, tmp_path):
    publisher.publish("labs", tolls.write_delivery(tmp_path, passages=20))
    publisher.publish("misc", zones.write_lookup(tmp_path))
    assert [wayhouse.load(name)[0].rows_loaded for name in ("tolls", "zones")] == [20, 265]


def test_air_months_come_with_the_catalogues(wayhouse):
    wayhouse.load("air", station="8", months="2024-06..2024-07")
    assert wayhouse.rows("SELECT name FROM meta.sources ORDER BY 1") == [
        (name,) for name in ("air_8_2024_6", "air_8_2024_7", "air_indicators", "air_stations")
    ]
    assert wayhouse.count("raw.air_readings") == 61 * 24 * 9
    named = "raw.air_readings JOIN raw.air_stations USING (station_id) JOIN raw.air_indicators"
    assert wayhouse.count(f"{named} USING (indicator_id, indicator)") == 61 * 24 * 9


def test_an_unknown_station_is_named(wayhouse):
    assert "no station 999" in wayhouse.load("air", station="999", months="2024-06")[-1].detail


@pytest.fixture
def recordings(publisher, tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as members:
        for name, vehicles in {"d1_0830_0900": 2, "dX_0830_0900": 25, "d1_0900_0930": 3}.items():
            path = pneuma.write_recording(tmp_path, f"20181024_{name}", vehicles=vehicles)
            members.write(path, f"pNEUMA_dataset/{path.name}")
    publisher.files[ARCHIVE] = archive.getvalue()


@pytest.mark.usefixtures("recordings")
def test_only_the_chosen_members_of_the_remote_zip_are_read_and_only_once(wayhouse, publisher):
    entries = wayhouse.load("pneuma", recordings="20181024_d1_*")
    assert [entry.rows_loaded for entry in entries] == [2, 3]
    assert sum(exchange.size for exchange in publisher.log) < len(publisher.files[ARCHIVE]) / 2
    publisher.log.clear()
    wayhouse.load("pneuma", recordings="20181024_d1_*")
    assert len(publisher.log) == 1
    with pytest.raises(WayhouseError, match="None of the archive's 3 recordings matches"):
        wayhouse.load("pneuma", recordings="2019*")


@pytest.mark.usefixtures("recordings")
def test_the_archive_is_asked_in_our_own_name_and_at_its_pace(wayhouse, publisher, pauses):
    publisher.faults[ARCHIVE] = [(429, "9")]
    assert wayhouse.load("pneuma")[0].rows_loaded == 2
    assert pauses == [9]
    assert {exchange.agent.partition("/")[0] for exchange in publisher.log} == {"Wayhouse"}


@pytest.mark.usefixtures("recordings")
def test_a_member_resumes(wayhouse, publisher):
    publisher.faults[ARCHIVE] = [503, None, "cut"]
    assert wayhouse.load("pneuma", recordings="*dX*")[0].rows_loaded == 25
    assert publisher.log[-1].size == pytest.approx(publisher.log[-2].size, abs=1)

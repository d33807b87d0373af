"""The bucket follows the lake, and never shows a row twice."""

import shutil
from dataclasses import replace

import duckdb
import pytest

from mage_project.samples import pneuma
from mage_project.utils.errors import WayhouseError
from tests.scale.google_stand_in import BUCKET
from tests.scale.mirroring import (
    FEBRUARY,
    JANUARY,
    lake_files,
    load,
    mirror,
    trips,
    watch_for_doubles,
)


def unload(wayhouse, name):
    return wayhouse.unload(name)


def without_bucket(wayhouse):
    return replace(wayhouse, values={"POSTGRES_ENABLED": "false"})


@pytest.fixture
def other(mirrored, tmp_path):
    """A second home with the same bucket."""
    return replace(mirrored, home=tmp_path / "other")


def test_duckdb_reads_the_bucket_as_it_is(mirrored, google, month, tmp_path, monkeypatch):
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", google.emulator_url)
    mirrored.values |= {"GCS_BUCKET": f"gs://{BUCKET}", "GCS_PREFIX": "/city/lake/"}
    assert not load(mirrored, month(100, bad_lines=2), month(70, "2024-02"))
    assert not load(mirrored, pneuma.write_recording(tmp_path, vehicles=3), dataset="pneuma")
    assert google.contents() == lake_files(mirrored, "city/lake/")
    for name, content in google.contents().items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(content)
    query = "SELECT source_name, count(*) FROM read_parquet(?) GROUP BY 1"
    for table, rows in {
        "green_trips": {JANUARY: 100, FEBRUARY: 70},
        "rejects": {JANUARY: 2},
        "pneuma_tracks": {"20181024_d1_0830_0900": 3},
    }.items():
        files = f"{tmp_path}/city/lake/{table}/*/*.parquet"
        assert dict(duckdb.execute(query, [files]).fetchall()) == rows


def test_only_what_is_missing_or_spoiled_is_sent(mirrored, google, month):
    load(mirrored, month(100), month(70, "2024-02"), month(50, "2024-03"))
    before = google.generations()
    assert not load(mirrored, month(100))
    assert google.generations() == before
    january, february, march = sorted(before)
    google.bucket.delete_blob(january)
    google.bucket.blob(february).upload_from_string(b"something else")
    assert not mirror(mirrored)
    assert google.contents() == lake_files(mirrored)
    assert google.generations()[march] == before[march]


def test_a_bucket_that_is_set_later_gets_what_postgres_has(wayhouse, google, month):
    wayhouse.load("taxi", month(100), month(70, "2024-02"))
    wayhouse.values["GCS_BUCKET"] = BUCKET
    entries = wayhouse.load("taxi", month(100))
    assert ([entry.status for entry in entries], mirror(wayhouse, entries)) == (["unchanged"], [])
    assert trips(google) == {JANUARY: 100, FEBRUARY: 70}
    unload(wayhouse, JANUARY)
    assert trips(google) == {FEBRUARY: 70}


def test_a_replacement_overwrites_and_drops_a_table_it_has_lost(mirrored, google, month):
    load(mirrored, month(100, bad_lines=2))
    seen = []
    google.after_change = lambda: seen.append((len(google.generations()), trips(google)))
    assert not load(mirrored, month(102))
    assert seen == [(1, {JANUARY: 100}), (1, {JANUARY: 102})]


@pytest.mark.parametrize("by", ["the same home", "another home"])
def test_a_source_under_a_new_name_is_never_there_twice(by, mirrored, other, google, month):
    path = month(100)
    load(mirrored, shutil.copy(path, path.with_name("data1.csv")))
    seen = watch_for_doubles(google)
    assert not load(mirrored if by == "the same home" else other, path)
    assert not mirror(mirrored)
    assert (trips(google), max(seen)) == ({JANUARY: 100}, 1)


def test_nothing_is_sent_while_the_old_name_cannot_be_deleted(mirrored, google, month):
    path = month(100)
    load(mirrored, shutil.copy(path, path.with_name("data1.csv")))
    before = google.contents()
    google.faults["delete"] = [403]
    assert load(mirrored, path)
    assert google.contents() == before


def test_changes_made_with_no_bucket_are_completed_later(mirrored, google, month, tmp_path):
    unnamed = shutil.copy(month(50, "2024-03"), tmp_path / "data1.csv")
    load(mirrored, month(100, bad_lines=1), month(70, "2024-02"), unnamed)
    offline = without_bucket(mirrored)
    unload(offline, FEBRUARY)
    offline.load("taxi", month(90), month(50, "2024-03"))
    offline.load("taxi", month(55, "2024-03"))
    assert not mirror(mirrored)
    assert google.contents() == lake_files(mirrored)
    assert trips(google) == {JANUARY: 90, "green_tripdata_2024-03": 55}


def test_two_names_can_trade_their_rows(mirrored, google, month, tmp_path):
    first, second = month(100), month(70, "2024-02")
    load(mirrored, first, second)
    offline = without_bucket(mirrored)
    unload(offline, JANUARY), unload(offline, FEBRUARY)
    offline.load("taxi", first.rename(tmp_path / second.name), second.rename(tmp_path / first.name))
    seen = watch_for_doubles(google)
    assert not mirror(mirrored)
    assert (trips(google), max(seen)) == ({JANUARY: 70, FEBRUARY: 100}, 1)


@pytest.mark.parametrize("completed_by", ["a load", "the same unload"])
def test_an_unload_that_the_bucket_missed_is_completed(completed_by, mirrored, google, month):
    load(mirrored, month(100, bad_lines=1), month(70, "2024-02"))
    google.faults["list"] = [403]
    with pytest.raises(WayhouseError, match=f"{JANUARY} is removed here, but stays"):
        unload(mirrored, JANUARY)
    assert JANUARY in trips(google)
    mirror(mirrored) if completed_by == "a load" else unload(mirrored, JANUARY)
    assert google.contents() == lake_files(mirrored)
    assert trips(google) == {FEBRUARY: 70}


def test_an_unload_sends_nothing_and_forgets_nothing(mirrored, google, month):
    load(mirrored, month(100), month(70, "2024-02"))
    without_bucket(mirrored).load("taxi", month(90))
    unload(mirrored, FEBRUARY)
    assert trips(google) == {JANUARY: 100}
    assert not mirror(mirrored)
    assert trips(google) == {JANUARY: 90}


@pytest.mark.parametrize(
    "lost", [".", "lake", "lake/_ledger", "lake/green_trips", f"lake/_ledger/{JANUARY}.json"]
)
def test_a_lost_lake_does_not_wipe_the_bucket(lost, mirrored, google, month):
    load(mirrored, month(100))
    (mirrored.home / lost).rename(mirrored.home.with_name("lost"))
    assert not load(mirrored, month(70, "2024-02"))
    unload(mirrored, FEBRUARY)
    assert trips(google) == {JANUARY: 100}


def test_a_file_that_neither_has_is_named_and_the_rest_is_sent(mirrored, google, month):
    without_bucket(mirrored).load("taxi", month(100))
    shutil.rmtree(mirrored.home / "lake/green_trips")
    (cause,) = load(mirrored, month(70, "2024-02"))
    assert f"files of {JANUARY} are lost" in cause
    assert trips(google) == {FEBRUARY: 70}
    assert not load(mirrored, month(100))
    assert trips(google) == {JANUARY: 100, FEBRUARY: 70}


def test_of_two_homes_the_one_that_loaded_last_counts(mirrored, other, google, month, capsys):
    load(mirrored, month(100, bad_lines=1))
    load(other, month(90))
    assert not load(mirrored, month(70, "2024-02"))
    assert f"another lake's copy of {JANUARY}" in capsys.readouterr().out
    assert (trips(google), len(google.contents())) == ({JANUARY: 90, FEBRUARY: 70}, 2)
    load(mirrored, month(100, bad_lines=1))
    assert google.contents() == lake_files(mirrored)


def test_a_completed_unload_does_not_undo_another_homes_load(mirrored, other, google, month):
    load(mirrored, month(100))
    unload(mirrored, JANUARY)
    load(other, month(100))
    mirror(mirrored)
    assert trips(google) == {JANUARY: 100}


def test_objects_that_are_not_this_mirrors_are_left(mirrored, google, month):
    path = f"green_trips/source_name={JANUARY}"
    names = [
        f"wayhouse/{path}/notes.txt",
        f"wayhouse/deeper/{path}/data.parquet",
        f"wayhouse2/{path}/data.parquet",
        "wayhouse/green_trips/source_name=by_hand/data.parquet",
    ]
    for name in names:
        google.bucket.blob(name).upload_from_string(b"kept")
    load(mirrored, month(100))
    unload(mirrored, JANUARY)
    assert google.contents() == dict.fromkeys(names, b"kept")


@pytest.mark.parametrize("table", ["../up", "a/source_name=b", "Straße 50%2F #1?*"])
def test_a_users_table_stays_in_its_folder(table, mirrored, google, tmp_path):
    (tmp_path / "counts.csv").write_text("place,bikes\nbridge,4\n")
    assert not load(mirrored, tmp_path / "counts.csv", dataset="table", table=table)
    assert google.contents() == lake_files(mirrored)
    assert [name.count("/") for name in google.contents()] == [3]
    unload(mirrored, "counts.csv")
    assert not google.contents()

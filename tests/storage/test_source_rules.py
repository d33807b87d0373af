"""A source is stored, replaced, skipped and removed whole."""

import gzip
import hashlib
import os
import shutil

import pytest

from mage_project.samples import air, pneuma
from mage_project.storage.postgres import ledger
from mage_project.utils.errors import WayhouseError

pytestmark = pytest.mark.usefixtures("either_way")
JANUARY = "green_tripdata_2024-01"


def statuses(entries):
    return [entry.status for entry in entries]


def stored(wayhouse):
    """Rows by source, which the ledger, the table and the lake must agree on."""
    in_ledger = dict(wayhouse.rows("SELECT name, rows_loaded FROM meta.sources"))
    in_table = wayhouse.rows(
        "SELECT name, count(*) FROM raw.green_trips LEFT JOIN meta.sources USING (source_id) "
        "GROUP BY 1"
    )
    has_files = any(wayhouse.home.glob("lake/green_trips/*/*"))
    lake = wayhouse.lake_rows("green_trips", "source_name") if has_files else []
    assert in_ledger == dict(in_table) == {name: lake.count((name,)) for (name,) in set(lake)}
    assert wayhouse.leftovers() == []
    return in_ledger


def with_bad_lines(path, count):
    header, *trips = path.read_text().splitlines()
    path.write_text("\n".join([header, *["not,a,trip"] * count, *trips, ""]))
    return path


def test_the_ledger_tells_where_a_source_came_from(wayhouse, month):
    path = month(100)
    wayhouse.load("taxi", path)
    assert wayhouse.rows("SELECT dataset, name, location, sha256, rows_read FROM meta.sources") == [
        ("taxi", JANUARY, str(path), hashlib.sha256(path.read_bytes()).hexdigest(), 100)
    ]


@pytest.mark.parametrize(
    "name", ["Green_TripData_2024-01 (1).CSV", "green_tripdata_2024-01.csv.gz"]
)
def test_the_publishers_name_replaces_in_any_spelling_and_format(name, wayhouse, month, tmp_path):
    wayhouse.load("taxi", month(100), month(70, "2024-02"))
    newer = month(60, suffix=".csv").rename(tmp_path / name)
    assert statuses(wayhouse.load("taxi", newer)) == ["replaced"]
    assert stored(wayhouse) == {JANUARY: 60, "green_tripdata_2024-02": 70}
    assert statuses(wayhouse.load("taxi", month(100))) == ["replaced"]
    assert stored(wayhouse)[JANUARY] == 100


def test_any_other_name_replaces_nothing(wayhouse, month, tmp_path):
    for trips in (100, 60):
        wayhouse.load("taxi", month(trips).rename(tmp_path / f"{JANUARY}_{trips}.parquet"))
    assert sorted(stored(wayhouse).values()) == [60, 100]


def test_the_same_bytes_are_never_stored_twice(wayhouse, month, tmp_path):
    path = month(100)
    wayhouse.load("taxi", path)
    before = wayhouse.rows("SELECT * FROM meta.sources")
    for name in ("data1.parquet", "green_tripdata_2024-02.parquet"):
        assert statuses(wayhouse.load("taxi", shutil.copy(path, tmp_path / name))) == ["unchanged"]
    assert stored(wayhouse) == {JANUARY: 100}
    assert wayhouse.rows("SELECT * FROM meta.sources") == before


@pytest.mark.parametrize("together", [False, True])
def test_known_bytes_take_the_publishers_name(together, wayhouse, month, tmp_path):
    copies = [shutil.copy(month(100), tmp_path / f"data{n}.parquet") for n in range(3)]
    wayhouse.load("taxi", *copies, *[month(100)] * together)
    assert len(stored(wayhouse)) == 1
    wayhouse.load("taxi", month(100))
    assert stored(wayhouse) == {JANUARY: 100}


def test_of_two_versions_in_one_run_the_newer_counts(wayhouse, month):
    newer, older = month(60), month(100)
    os.utime(older, (0, 0))
    assert statuses(wayhouse.load("taxi", newer, older)) == ["loaded", "skipped"]
    assert statuses(wayhouse.load("taxi", newer, older)) == ["unchanged", "skipped"]
    assert stored(wayhouse) == {JANUARY: 60}


def test_an_edit_that_keeps_size_and_time_is_noticed(wayhouse, month):
    path = month(100, suffix=".csv")
    wayhouse.load("taxi", path)
    before = path.stat()
    path.write_text(path.read_text().replace(",N,", ",Y,"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert statuses(wayhouse.load("taxi", path)) == ["replaced"]


def test_under_half_the_rows_needs_force(wayhouse, month):
    wayhouse.load("taxi", month(100))
    (entry,) = wayhouse.load("taxi", month(49))
    assert (entry.status, "--force" in entry.detail) == ("refused", True)
    assert stored(wayhouse) == {JANUARY: 100}
    wayhouse.load("taxi", month(49), force=True)
    assert stored(wayhouse) == {JANUARY: 49}


@pytest.mark.parametrize(
    ("trips", "bad", "status"),
    [(20, 10, "loaded"), (20, 11, "refused"), (1089, 11, "loaded"), (1088, 11, "refused")],
)
def test_over_ten_rejects_that_are_over_one_percent_refuse_the_file(
    trips, bad, status, wayhouse, month
):
    entries = wayhouse.load("taxi", with_bad_lines(month(trips, suffix=".csv"), bad))
    assert statuses(entries) == [status]
    assert wayhouse.count("meta.rejects") == (bad if status == "loaded" else 0)


def test_an_air_file_is_judged_by_its_lines(wayhouse, tmp_path):
    assert statuses(wayhouse.load("air", with_bad_lines(air.write_csv(tmp_path), 11))) == [
        "refused"
    ]


def test_rejects_come_and_go_with_their_source(wayhouse, month):
    wayhouse.load("taxi", with_bad_lines(month(100, suffix=".csv"), 1))
    assert wayhouse.rows("SELECT rows_read, rows_loaded, rows_rejected FROM meta.sources") == [
        (101, 100, 1)
    ]
    assert wayhouse.rows("SELECT line, text FROM meta.rejects") == [(2, "not,a,trip")]
    wayhouse.load("taxi", month(100))
    assert wayhouse.count("meta.rejects") == 0
    assert not any(wayhouse.home.glob("lake/rejects/*"))


@pytest.mark.parametrize("suffix", [".csv.gz", ".parquet"])
def test_a_file_cut_short_leaves_the_stored_month_and_the_others_load(suffix, wayhouse, month):
    wayhouse.load("taxi", month(100))
    cut = month(200, suffix=suffix)
    cut.write_bytes(cut.read_bytes()[:-300])
    refused, _ = wayhouse.load("taxi", cut, month(70, "2024-02"))
    assert (refused.status, "cut off" in refused.detail) == ("refused", True)
    assert stored(wayhouse) == {JANUARY: 100, "green_tripdata_2024-02": 70}


def test_a_failure_just_before_the_commit_leaves_the_old_rows(wayhouse, month, monkeypatch):
    wayhouse.load("taxi", month(100))
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "add", lambda cursor, _: cursor.execute("SELECT 1 / 0"))
        assert statuses(wayhouse.load("taxi", month(60))) == ["failed"]
    assert wayhouse.count("raw.green_trips") == 100
    assert wayhouse.lake_rows("green_trips") == [(100,)]
    wayhouse.load("taxi", month(60))
    assert stored(wayhouse) == {JANUARY: 60}


def test_unload_removes_one_source_everywhere(wayhouse, month, tmp_path):
    wayhouse.load("taxi", month(100), month(70).rename(tmp_path / "data1.parquet"))
    wayhouse.unload("data1.parquet")
    assert stored(wayhouse) == {JANUARY: 100}
    wayhouse.unload(JANUARY)
    assert stored(wayhouse) == {}
    with pytest.raises(WayhouseError, match="No source is called"):
        wayhouse.unload(JANUARY)
    assert statuses(wayhouse.load("taxi", month(100))) == ["loaded"]


def test_a_source_of_two_tables_is_replaced_in_both(wayhouse, tmp_path):
    wayhouse.load("pneuma", pneuma.write_recording(tmp_path / "old", vehicles=4))
    newer = pneuma.write_recording(tmp_path / "new", vehicles=3, seed=1)
    newer.with_suffix(".csv.gz").write_bytes(gzip.compress(newer.read_bytes(), 1))
    wayhouse.load("pneuma", newer.with_suffix(".csv.gz"))
    tracks = "SELECT DISTINCT source_id, track_id FROM raw.pneuma_{} ORDER BY 2"
    assert wayhouse.rows(tracks.format("tracks")) == wayhouse.rows(tracks.format("points"))
    assert wayhouse.count("raw.pneuma_tracks") == 3


def test_a_new_home_or_a_new_database_catches_up_with_the_other(wayhouse, month, new_database):
    path = month(100)
    wayhouse.load("taxi", path)
    shutil.rmtree(wayhouse.home)
    assert statuses(wayhouse.load("taxi", path)) == ["mended"]
    assert stored(wayhouse) == {JANUARY: 100}
    wayhouse.database = new_database()
    assert statuses(wayhouse.load("taxi", path)) == ["mended"]
    assert stored(wayhouse) == {JANUARY: 100}

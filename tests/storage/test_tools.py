"""Ordinary PostgreSQL tools see every row, and Wayhouse touches only what is its own."""

import subprocess

import pytest

from mage_project.samples import zones
from mage_project.samples.taxi import write_month
from mage_project.services.postgres.programs import installed_programs
from mage_project.storage.postgres.database import DatabaseError
from mage_project.storage.postgres.tables import parts
from mage_project.utils.errors import WayhouseError
from tests.marts.building import own_project, refresh
from tests.support import Wayhouse

PARTS = "pg_inherits WHERE inhparent = 'raw.green_trips'::regclass"


def tool(wayhouse, name, *arguments, **options):
    programs = installed_programs()[max(installed_programs())]
    command = [programs / name, f"--dbname={wayhouse.database.url}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@pytest.fixture
def small_and_large(wayhouse, month, monkeypatch):
    monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 100)
    wayhouse.load("taxi", month(30), month(200, "2024-02"))
    assert wayhouse.count(PARTS) == 2
    return wayhouse


@pytest.mark.parametrize("selection", [["-n", "raw"], ["-t", "raw.green_trips*"]])
def test_a_dump_has_every_row(selection, small_and_large):
    dump = tool(small_and_large, "pg_dump", "--inserts", *selection, check=True).stdout
    assert dump.count("INSERT INTO raw.green_trips") == 230


def test_copy_is_whole_or_loud(small_and_large):
    bare = tool(small_and_large, "psql", "-c", r"\copy raw.green_trips to stdout")
    assert (bare.returncode, bare.stdout, "partitioned" in bare.stderr) == (1, "", True)
    query = tool(small_and_large, "psql", "-c", r"\copy (table raw.green_trips) to stdout")
    assert query.stdout.count("\n") == 230


def test_a_restored_dump_is_still_ours(small_and_large, new_database, month):
    dump = tool(small_and_large, "pg_dump", "--no-owner", check=True).stdout
    moved = Wayhouse(small_and_large.home, new_database())
    tool(moved, "psql", "--set=ON_ERROR_STOP=1", input=dump, check=True)
    assert moved.load("taxi", month(150, "2024-02"))[0].status == "replaced"
    assert (moved.count("raw.green_trips"), moved.count(PARTS)) == (180, 2)


def test_a_users_index_rules_and_defaults_hold_for_all_rows(small_and_large, month):
    wayhouse = small_and_large
    wayhouse.rows(
        """CREATE INDEX mine ON raw.green_trips (pickup_zone_id) WHERE fare_amount > 0;
           ALTER TABLE raw.green_trips ADD checked text COLLATE "C" NOT NULL DEFAULT 'no %',
               ADD cents float8 GENERATED ALWAYS AS (fare_amount * 100) STORED,
               ALTER pickup_at SET NOT NULL, ADD CHECK (checked <> '')"""
    )
    entries = wayhouse.load("taxi", month(40, "2024-03"), month(300, "2024-04"))
    assert [entry.status for entry in entries] == ["loaded"] * 2
    assert (
        wayhouse.count("raw.green_trips WHERE checked = 'no %' AND cents = fare_amount * 100")
        == 570
    )
    assert wayhouse.count("pg_inherits WHERE inhparent = 'raw.mine'::regclass") == 3

    wayhouse.rows("ALTER TABLE raw.green_trips ALTER checked DROP DEFAULT")
    for entry in wayhouse.load("taxi", month(41, "2024-05"), month(301, "2024-06")):
        assert (entry.has_failed, "checked" in entry.detail) == (True, True)
    assert (wayhouse.count("raw.green_trips"), wayhouse.leftovers()) == (570, [])


def test_past_the_most_parts_large_sources_share_one(wayhouse, month, monkeypatch):
    monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 10)
    monkeypatch.setattr(parts, "MOST_PARTS", 3)
    for number in range(1, 6):
        wayhouse.load("taxi", month(20 + number, f"2024-0{number}"))
    assert (wayhouse.count(PARTS), wayhouse.count("raw.green_trips")) == (3, 115)


def test_a_partition_that_a_user_detached_is_not_swept_away(small_and_large, month):
    part = small_and_large.value("SELECT tableoid::regclass FROM raw.green_trips WHERE _part > 0")
    small_and_large.rows(f"ALTER TABLE raw.green_trips DETACH PARTITION {part}")
    small_and_large.load("taxi", month(31, "2024-03"))
    assert small_and_large.count(part) == 200


@pytest.mark.parametrize(("dataset", "table"), [("table", "mine"), ("zones", "taxi_zones")])
def test_a_users_table_in_raw_is_refused_by_name(dataset, table, wayhouse, tmp_path):
    wayhouse.rows(f"CREATE SCHEMA raw; CREATE TABLE raw.{table} (borough date, source_id bigint)")
    options = {"table": table} if dataset == "table" else {}
    (entry,) = wayhouse.load(dataset, zones.write_lookup(tmp_path), **options)
    assert f"raw.{table} exists and is not a table that Wayhouse made" in entry.detail
    assert wayhouse.rows(f"SELECT count(*), max(borough) FROM raw.{table}") == [(0, None)]


def test_a_users_table_in_marts_is_refused_by_name(wayhouse, tmp_path):
    wayhouse.load("zones", zones.write_lookup(tmp_path))
    wayhouse.rows("CREATE SCHEMA marts; CREATE TABLE marts.taxi_zones AS SELECT 'mine' AS whose")
    with pytest.raises(
        WayhouseError, match=r"marts\.taxi_zones exists and was not made by Wayhouse"
    ):
        refresh(wayhouse, "zones")
    assert wayhouse.rows("TABLE marts.taxi_zones") == [("mine",)]


@pytest.mark.usefixtures("either_way")
def test_a_column_that_the_table_lacks_is_a_refusal(wayhouse, month):
    wayhouse.load("taxi", month(20))
    wayhouse.rows("ALTER TABLE raw.green_trips RENAME tip_amount TO tip")
    (entry,) = wayhouse.load("taxi", month(30, "2024-02"))
    assert (entry.status, "lost its column tip_amount" in entry.detail) == ("refused", True)
    assert "lost its column tip_amount" in wayhouse.run("doctor", exits=1)
    wayhouse.rows("ALTER TABLE raw.green_trips RENAME tip TO tip_amount")
    assert wayhouse.load("taxi", month(30, "2024-02"))[0].status == "loaded"


def test_a_failed_first_load_leaves_no_table(wayhouse, tmp_path, monkeypatch):
    monkeypatch.setattr("mage_project.storage.postgres.ledger.add", lambda c, _: c.execute("oops"))
    assert wayhouse.load("table", zones.write_lookup(tmp_path), table="mine")[0].has_failed
    assert wayhouse.value("SELECT to_regclass('raw.mine')") is None


def test_a_table_that_a_view_held_can_be_unloaded_by_name(wayhouse, tmp_path):
    (entry,) = wayhouse.load("table", zones.write_lookup(tmp_path), table="mine")
    wayhouse.rows("CREATE VIEW public.held AS TABLE raw.mine")
    assert "view held depends on" in wayhouse.run("unload", entry.name)
    assert "view held depends on" in wayhouse.run("unload", "mine", exits=1)
    wayhouse.rows("DROP VIEW public.held")
    assert "Removed the table raw.mine" in wayhouse.run("unload", "--table", "mine")
    with pytest.raises(DatabaseError, match="does not exist"):
        wayhouse.count("raw.mine")


def test_a_users_model_gets_dbts_own_indexes_and_grants(wayhouse, tmp_path):
    wayhouse.load("zones", zones.write_lookup(tmp_path))
    own_project(wayhouse, {})
    (wayhouse.home.parent / "own project/models/mine.sql").write_text(
        """{{ config(materialized='table', indexes=[{'columns': ['zone_id']}],
                     grants={'select': ['pg_monitor']}) }}
           select zone_id from raw.taxi_zones"""
    )
    refresh(wayhouse, "zones")
    assert wayhouse.count("pg_indexes WHERE (schemaname, tablename) = ('marts', 'mine')") == 1
    assert wayhouse.value("SELECT has_table_privilege('pg_monitor', 'marts.mine', 'SELECT')")


def test_a_copy_of_a_running_home_has_a_server_of_its_own(private_wayhouse, tmp_path):
    original, copy = private_wayhouse, Wayhouse(tmp_path / "copy")
    (entry,) = original.load("taxi", write_month(tmp_path, "green", trips=50))
    original.rows("CHECKPOINT")
    copying = ["cp", "-aT", original.home, copy.home]
    subprocess.run(copying, check=True)
    assert "No private server is running" in copy.run("db", "stop")
    subprocess.run(copying, check=True)
    try:
        copy.run("unload", entry.name, "--no-build")
        assert (copy.count("raw.green_trips"), original.count("raw.green_trips")) == (0, 50)
    finally:
        assert "Stopped" in copy.run("db", "stop")
    assert "Stopped" in original.run("db", "stop")

"""Damage to the warehouse or the lake is found, and mended from the side that is whole."""

import shutil
from dataclasses import replace

import pytest

from mage_project.samples import pneuma, tolls
from mage_project.sources.run import Run
from mage_project.sources.stored.health import differences
from mage_project.sources.upkeep.restore import restore_sources
from tests.marts.building import refresh

JANUARY, FEBRUARY = "green_tripdata_2024-01", "green_tripdata_2024-02"
DIGEST = "SELECT count(*), sum(hashtext((to_jsonb(t) - '_part')::text)) FROM {} t"


def lake_file(wayhouse):
    return wayhouse.home / f"lake/green_trips/source_name={JANUARY}/data.parquet"


def flip_a_bit(path, at=0.3):
    content = bytearray(path.read_bytes())
    content[int(len(content) * at)] ^= 1
    path.write_bytes(content)


def change_a_count(wayhouse):
    record = wayhouse.home / f"lake/_ledger/{JANUARY}.json"
    record.write_text(record.read_text().replace('"rows_read": 60', '"rows_read": 61'))


DAMAGE = {
    "truncate": lambda w: w.rows("TRUNCATE raw.green_trips"),
    "delete": lambda w: w.rows("DELETE FROM raw.green_trips WHERE pickup_at < '2024-01-15'"),
    "drop": lambda w: w.rows("DROP TABLE raw.green_trips"),
    "ledger line": lambda w: w.rows("DELETE FROM meta.sources WHERE name = %s", JANUARY),
    "flipped bit": lambda w: flip_a_bit(lake_file(w)),
    "cut file": lambda w: lake_file(w).write_bytes(lake_file(w).read_bytes()[:-99]),
    "lost file": lambda w: lake_file(w).unlink(),
    "cut record": lambda w: (w.home / f"lake/_ledger/{JANUARY}.json").write_text('{"sou'),
    "changed record": change_a_count,
    "lost lake": lambda w: shutil.rmtree(w.home / "lake"),
}


def problems(wayhouse):
    return differences(Run(wayhouse.settings))[1]


def restore(wayhouse):
    return {entry.name: entry for entry in restore_sources(Run(wayhouse.settings)).entries}


def contents(wayhouse):
    in_lake = wayhouse.lake_rows("green_trips", "*")
    return wayhouse.rows(DIGEST.format("raw.green_trips")), sorted(map(repr, in_lake))


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_found_and_mended_by_a_restore_or_by_the_file(damage, wayhouse, month):
    files = month(60), month(40, "2024-02")
    wayhouse.load("taxi", *files)
    whole = contents(wayhouse)
    for mend in (restore, lambda _: wayhouse.load("taxi", *files)):
        damage(wayhouse)
        assert problems(wayhouse)[0].startswith(JANUARY)
        mend(wayhouse)
        assert (problems(wayhouse), contents(wayhouse)) == ([], whole)


def test_doctor_exits_1_and_the_marts_follow_the_mending(wayhouse, tmp_path):
    (entry,) = wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=50))
    wayhouse.rows("DELETE FROM raw.toll_passages WHERE row_id > 10")
    refresh(wayhouse, "tolls")
    output = wayhouse.run("doctor", exits=1)
    assert f"{entry.name}: raw.toll_passages has 10 of its 50 rows" in output
    assert f"mended    {entry.name}" in wayhouse.run("db", "restore")
    assert wayhouse.value("SELECT sum(passages) FROM marts.toll_hourly") == 50
    assert "1 source, all whole" in wayhouse.run("doctor")


@pytest.mark.parametrize("damage", ["flipped bit", "cut file", "cut record"])
def test_a_damaged_backup_is_never_restored_and_stops_no_other(
    damage, wayhouse, month, new_database
):
    wayhouse.load("taxi", month(60), month(40, "2024-02"))
    DAMAGE[damage](wayhouse)
    wayhouse.database = new_database()
    restored = restore(wayhouse)
    assert (restored[FEBRUARY].status, restored[JANUARY].status) == ("loaded", "failed")
    assert "is damaged" in restored[JANUARY].detail
    assert wayhouse.count("raw.green_trips") == 40
    wayhouse.load("taxi", month(60))
    assert (problems(wayhouse), wayhouse.count("raw.green_trips")) == ([], 100)


def test_a_lost_lake_comes_back_with_every_kind_of_table(wayhouse, tmp_path, new_database):
    (tmp_path / "mine.csv").write_text("day,n,ok,note\n2024-01-01,1.5,true,a\n,,,\nx,y,z,w,v\n")
    wayhouse.load("table", tmp_path / "mine.csv", table="mine")
    wayhouse.load("pneuma", pneuma.write_recording(tmp_path, vehicles=2))
    (delivery,) = wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=20))
    tables = [
        "raw.mine",
        "raw.pneuma_tracks",
        "raw.pneuma_points",
        "raw.toll_passages",
        "meta.rejects",
    ]
    before = [wayhouse.rows(DIGEST.format(table)) for table in tables]
    shutil.rmtree(wayhouse.home)
    restore(wayhouse)
    assert (wayhouse.home / "staging" / delivery.name / "transformed_data.csv").exists()
    wayhouse.database = new_database()
    restore(wayhouse)
    assert [wayhouse.rows(DIGEST.format(table)) for table in tables] == before


def test_a_restore_keeps_the_order_of_loading_and_a_users_table_whole(
    wayhouse, tmp_path, new_database
):
    for name, text in {"z.csv": "zip\nK1A\n", "a.csv": "zip\n10001\n"}.items():
        (tmp_path / name).write_text(text)
        wayhouse.load("table", tmp_path / name, table="zips")
    for name, value in {"z_export.csv": 900, "a_corrected.csv": 9}.items():
        (tmp_path / name).write_text(f"Kuupäev,PM10\n2023-01-05 10:00,{value}\n")
        wayhouse.load("air", tmp_path / name, station=8)
    wayhouse.run("reload", "z_export.csv", "--no-build")
    order = "SELECT name, arrived_at FROM meta.sources ORDER BY arrived_at"
    before = wayhouse.rows(order)
    wayhouse.database = new_database()
    wayhouse.run("db", "restore")
    assert wayhouse.rows(order) == before
    assert sorted(wayhouse.rows("SELECT zip FROM raw.zips")) == [("10001",), ("K1A",)]
    assert wayhouse.rows("SELECT value FROM marts.air_readings") == [(9,)]


def test_two_homes_say_that_they_differ_and_neither_undoes_the_other(wayhouse, month, tmp_path):
    other = replace(wayhouse, home=tmp_path / "other")
    wayhouse.load("taxi", month(60), month(40, "2024-02"))
    other.unload(FEBRUARY)
    other.load("taxi", month(50))
    assert "The lake is behind the warehouse by 2 sources" in wayhouse.run("status")
    assert len(problems(wayhouse)) == 2
    restore(wayhouse)
    assert wayhouse.lake_rows("green_trips") == [(wayhouse.count("raw.green_trips"),)] == [(50,)]
    assert problems(wayhouse) == problems(other) == []

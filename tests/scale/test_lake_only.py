"""With PostgreSQL off, the lake alone follows the rules for sources."""

import shutil
from collections import Counter
from dataclasses import replace

import pytest

from mage_project.services.ports import free_port
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.upkeep.restore import restore_sources
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.pending import Pending
from tests.scale.mirroring import FEBRUARY, JANUARY

MARCH, APRIL = "green_tripdata_2024-03", "green_tripdata_2024-04"


class Killed(BaseException):
    """Passes every handler, as the end of a process does."""


def kill(*_, **__):
    raise Killed


def statuses(entries):
    return [entry.status for entry in entries]


def stored(wayhouse):
    """Rows by source, which the lake's ledger and files must agree on."""
    has_files = any(wayhouse.home.glob("lake/green_trips/*/*"))
    rows = wayhouse.lake_rows("green_trips", "source_name") if has_files else []
    in_ledger = {source.name: source.rows_loaded for source in Lake(wayhouse.home).sources()}
    assert in_ledger == Counter(name for (name,) in rows)
    assert not [*wayhouse.home.glob("pending/*"), *wayhouse.home.glob("scratch/*")]
    return in_ledger


def test_reloading_replacing_and_the_half_rule(alone, month):
    assert statuses(alone.load("taxi", month(100), month(70, "2024-02"))) == ["loaded"] * 2
    (file,) = alone.home.glob(f"lake/green_trips/*{JANUARY}/*")
    written = file.stat().st_ino
    assert statuses(alone.load("taxi", month(100))) == ["unchanged"]
    assert file.stat().st_ino == written
    assert statuses(alone.load("taxi", month(60))) == ["replaced"]
    (refused,) = alone.load("taxi", month(29))
    assert (refused.status, "--force" in refused.detail) == ("refused", True)
    assert stored(alone) == {JANUARY: 60, FEBRUARY: 70}
    assert statuses(alone.load("taxi", month(29), force=True)) == ["replaced"]
    assert alone.unload(FEBRUARY).rows_loaded == 70
    assert stored(alone) == {JANUARY: 29}


def test_the_same_bytes_are_kept_once_and_take_the_publishers_name(alone, month, tmp_path):
    copies = [shutil.copy(month(100), tmp_path / f"data{n}.csv") for n in range(4)]
    assert sorted(statuses(alone.load("taxi", *copies))) == ["loaded", *["unchanged"] * 3]
    assert list(stored(alone).values()) == [100]
    assert statuses(alone.load("taxi", month(100))) == ["replaced"]
    assert stored(alone) == {JANUARY: 100}


def test_a_lost_file_is_mended_by_loading_again(alone, month):
    alone.load("taxi", month(100))
    shutil.rmtree(alone.home / "lake/green_trips")
    alone.load("taxi", month(100))
    assert stored(alone) == {JANUARY: 100}


@pytest.mark.parametrize(
    ("step", "rows", "status"),
    [((Pending, "accept"), 100, "replaced"), ((Lake, "_remove_files"), 90, "unchanged")],
)
def test_a_killed_replacement_leaves_one_version(step, rows, status, alone, month, monkeypatch):
    alone.load("taxi", month(100))
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(*step, kill)
        alone.load("taxi", month(90))
    prepare_storage(Run(alone.settings))
    assert alone.lake_rows("green_trips") == [(rows,)]
    assert Lake(alone.home).named(JANUARY).rows_loaded == rows
    assert statuses(alone.load("taxi", month(90))) == [status]
    assert stored(alone) == {JANUARY: 90}


def test_a_killed_unload_is_completed_by_the_next_run(alone, month, monkeypatch):
    alone.load("taxi", month(100))
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Lake, "remove", kill)
        alone.unload(JANUARY)
    alone.load("taxi", month(70, "2024-02"))
    assert stored(alone) == {FEBRUARY: 70}


def test_the_commands_need_no_postgres(alone, month):
    env = alone.env | {"POSTGRES_HOST": "127.0.0.1", "POSTGRES_PORT": str(free_port())}
    assert "Nothing is loaded" in alone.run("status", env=env)
    assert "1,200 loaded, 2 rejected" in alone.run("load", "taxi", month(1200, bad_lines=2))
    assert f"taxi {JANUARY} 1,200 2 0 20" in " ".join(alone.run("status", env=env).split())
    assert "POSTGRES_ENABLED turns off" in alone.run("sql", "SELECT 1", exits=1)
    assert "PostgreSQL: off" in alone.run("doctor", env=env)
    assert f"Removed {JANUARY}" in alone.run("unload", JANUARY, env=env)
    assert not stored(alone) and not (alone.home / "postgres").exists()


def test_restoring_brings_postgres_up_to_what_happened_while_it_was_off(wayhouse, month, tmp_path):
    unnamed = shutil.copy(month(50, "2024-03"), tmp_path / "data1.csv")
    wayhouse.load("taxi", month(100), month(70, "2024-02"), unnamed)
    replace(wayhouse, home=tmp_path / "other").load("taxi", month(33, "2023-12"))
    alone = replace(wayhouse, values={"POSTGRES_ENABLED": "false"})
    alone.load("taxi", month(20), month(50, "2024-03"), month(40, "2024-04"), force=True)
    alone.unload(FEBRUARY)
    assert "warehouse is behind the lake by 5 sources" in wayhouse.run("status")

    restored = restore_sources(Run(wayhouse.settings)).entries
    assert statuses(restored) == ["loaded", "replaced", "loaded", "mended"]
    in_table = wayhouse.rows(
        "SELECT name, count(*) FROM raw.green_trips LEFT JOIN meta.sources USING (source_id) "
        "GROUP BY 1"
    )
    assert stored(wayhouse) == {JANUARY: 20, MARCH: 50, APRIL: 40, "green_tripdata_2023-12": 33}
    assert dict(in_table) == stored(wayhouse)
    assert not restore_sources(Run(wayhouse.settings)).entries
    assert "db restore" not in wayhouse.run("status")

"""What each storage format stored must open in every later release."""

import shutil
from pathlib import Path

import pytest

from mage_project.samples import zones
from mage_project.sources.run import Run
from mage_project.sources.upkeep.restore import restore_sources
from mage_project.utils.errors import WayhouseError

FORMAT_1, FORMAT_2 = (Path(__file__).parent / name for name in ("format_1", "format_2"))
ROWS = {
    "raw.air_readings": 4,
    "raw.green_trips": 3,
    "raw.pneuma_points": 3,
    "raw.pneuma_tracks": 2,
    "raw.toll_passages": 2,
    "raw.taxi_zones": 2,
    "raw.counts": 2,
    "meta.rejects": 1,
}


@pytest.fixture
def old_lake(wayhouse):
    shutil.copytree(FORMAT_1 / "lake", wayhouse.home / "lake")


def counts(wayhouse):
    return {table: wayhouse.count(table) for table in ROWS}


@pytest.mark.usefixtures("old_lake")
def test_a_warehouse_and_lake_of_format_1_open_and_can_be_changed(wayhouse, tmp_path):
    wayhouse.rows((FORMAT_1 / "warehouse.sql").read_text(encoding="utf-8"))
    assert "green_tripdata_2024-01" in wayhouse.run("status")
    assert counts(wayhouse) == ROWS

    (again,) = wayhouse.load("taxi", FORMAT_1 / "green_tripdata_2024-01.csv")
    (replacement,) = wayhouse.load("zones", zones.write_lookup(tmp_path))
    wayhouse.unload("20181024_d1_0830_0900")

    assert (again.status, replacement.status) == ("replaced", "replaced")
    changed = {"raw.taxi_zones": 265, "raw.pneuma_points": 0, "raw.pneuma_tracks": 0}
    assert counts(wayhouse) == ROWS | changed
    assert wayhouse.lake_rows("taxi_zones") == [(265,)]


@pytest.mark.usefixtures("old_lake")
def test_a_lake_of_format_1_restores_a_warehouse(wayhouse):
    restore_sources(Run(wayhouse.settings))
    assert counts(wayhouse) == ROWS


@pytest.mark.parametrize("with_warehouse", [True, False])
def test_format_2_opens_whole_and_can_be_changed(with_warehouse, wayhouse):
    shutil.copytree(FORMAT_2 / "lake", wayhouse.home / "lake")
    if with_warehouse:
        wayhouse.rows((FORMAT_2 / "warehouse.sql").read_text(encoding="utf-8"))
    else:
        restore_sources(Run(wayhouse.settings))
    rows = ROWS | {"raw.air_readings": 9, "raw.green_trips": 2, "raw.pneuma_tracks": 1}
    assert counts(wayhouse) == rows
    assert wayhouse.count("marts.counts") == 2  # its key's view
    assert wayhouse.value("SELECT sum(rows_filtered) FROM meta.sources") == 1
    assert wayhouse.rows("SELECT minutes FROM raw.green_trips") == [(None,)] * 2  # a block's column

    (again,) = wayhouse.load("taxi", FORMAT_1 / "green_tripdata_2024-01.csv")
    wayhouse.unload("air_8_2023_1")
    assert again.status == "replaced"
    assert counts(wayhouse) == rows | {"raw.air_readings": 0, "raw.green_trips": 3}


def test_a_newer_format_is_named_and_left_untouched(wayhouse, month):
    wayhouse.load("taxi", month(20))
    (wayhouse.home / "lake" / "_format").write_text("3\n")
    with pytest.raises(WayhouseError, match=r"The lake .* has storage format 3"):
        wayhouse.load("taxi", month(30))
    (wayhouse.home / "lake" / "_format").write_text("2\n")
    wayhouse.rows("UPDATE meta.format SET version = 3")
    with pytest.raises(WayhouseError, match=r"The warehouse .* has storage format 3"):
        wayhouse.load("taxi", month(30))
    assert wayhouse.lake_rows("green_trips") == [(wayhouse.count("raw.green_trips"),)] == [(20,)]

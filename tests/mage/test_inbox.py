import os
import time

import pytest

from mage_project.samples import pneuma, tolls
from mage_project.sources.finding import inbox


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(inbox, "QUIET_S", 0)


def load_inbox(wayhouse, name):
    entries = wayhouse.load(name, inbox=True)
    return {os.path.split(entry.location)[1]: entry.status for entry in entries}


def test_only_what_is_new_is_loaded(wayhouse):
    folder = wayhouse.home / "inbox" / "tolls"
    assert load_inbox(wayhouse, "tolls") == {}
    (folder / "monday.tgz.part").write_bytes(b"half")
    assert load_inbox(wayhouse, "tolls") == {"monday.tgz.part": "skipped"}
    (folder / "monday.tgz.part").unlink()
    tolls.write_delivery(folder, passages=50, name="monday.tgz")
    assert load_inbox(wayhouse, "tolls") == {"monday.tgz": "loaded"}
    tolls.write_delivery(folder, passages=60, name="tuesday.tgz")
    assert load_inbox(wayhouse, "tolls") == {"monday.tgz": "unchanged", "tuesday.tgz": "loaded"}
    assert wayhouse.count("raw.toll_passages") == 110


def test_a_file_that_is_open_for_writing_is_left_for_later(wayhouse):
    file = pneuma.write_recording(wayhouse.home / "inbox" / "pneuma", vehicles=2)
    with file.open("ab"):
        assert load_inbox(wayhouse, "pneuma") == {file.name: "skipped"}
    assert load_inbox(wayhouse, "pneuma") == {file.name: "loaded"}


def test_a_file_that_grows_while_it_is_watched_is_left_for_later(wayhouse, monkeypatch):
    folder = wayhouse.home / "inbox" / "pneuma"
    growing = pneuma.write_recording(folder, "20181024_d1_0830_0900", vehicles=2)
    whole = pneuma.write_recording(folder, "20181024_d2_0830_0900", vehicles=2)

    class Clock:
        time = time.time

        def sleep(seconds):
            assert seconds > 0
            pneuma.write_recording(folder, growing.stem, vehicles=3)

    monkeypatch.setattr(inbox, "QUIET_S", 3600)
    monkeypatch.setattr(inbox, "time", Clock)
    assert load_inbox(wayhouse, "pneuma") == {growing.name: "skipped", whole.name: "loaded"}


def test_an_old_file_does_not_undo_a_newer_load(wayhouse, tmp_path):
    folder = wayhouse.home / "inbox" / "pneuma"
    file = pneuma.write_recording(folder, vehicles=2)
    load_inbox(wayhouse, "pneuma")
    wayhouse.load("pneuma", pneuma.write_recording(tmp_path, vehicles=3))
    assert load_inbox(wayhouse, "pneuma") == {file.name: "skipped"}
    assert wayhouse.count("raw.pneuma_tracks") == 3
    pneuma.write_recording(folder, vehicles=4)
    assert load_inbox(wayhouse, "pneuma") == {file.name: "replaced"}


def test_a_refused_file_is_reported_once_and_tried_again_when_it_changes(wayhouse):
    folder = wayhouse.home / "inbox" / "tolls"
    tolls.write_delivery(folder, passages=20, name="good.tgz")
    (folder / "bad.tgz").write_bytes(b"no archive")
    assert load_inbox(wayhouse, "tolls") == {"bad.tgz": "refused", "good.tgz": "loaded"}
    assert load_inbox(wayhouse, "tolls") == {"bad.tgz": "skipped", "good.tgz": "unchanged"}
    assert wayhouse.count("meta.refusals") == 1
    tolls.write_delivery(folder, passages=30, name="bad.tgz")
    assert load_inbox(wayhouse, "tolls")["bad.tgz"] == "loaded"


def test_an_unloaded_file_does_not_come_back_by_itself(wayhouse):
    file = pneuma.write_recording(wayhouse.home / "inbox" / "pneuma", vehicles=2)
    load_inbox(wayhouse, "pneuma")
    wayhouse.unload(file.stem)
    assert load_inbox(wayhouse, "pneuma") == {file.name: "skipped"}
    os.utime(file, (1, 1))
    assert load_inbox(wayhouse, "pneuma") == {file.name: "loaded"}


def test_in_the_inbox_of_tables_a_folder_names_the_table(wayhouse):
    folder = wayhouse.home / "inbox" / "table"
    (folder / "counts").mkdir(parents=True)
    for file in (folder / "counts" / "monday.csv", folder / "loose.csv"):
        file.write_text("place,bikes\nbridge,4\n")
    assert load_inbox(wayhouse, "table") == {"monday.csv": "loaded", "loose.csv": "refused"}
    assert wayhouse.count("raw.counts") == 1

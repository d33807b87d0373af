"""Variables as people type them."""

import threading

import pytest

from mage_project.samples.taxi import write_month
from mage_project.sources.storing import export
from mage_project.sources.workers import _SOURCES_AT_ONCE
from mage_project.utils.errors import WayhouseError
from mage_project.variables import paths
from tests.blocks.editing import transformer, write_block


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a.csv, b.csv", ("a.csv", "b.csv")),
        ("a.csv,b.csv,", ("a.csv", "b.csv")),
        (" a.csv ", ("a.csv",)),
        (["a.csv ", 7], ("a.csv", "7")),
        (2024, ("2024",)),
        ("x, y.csv ", ("x, y.csv",)),
        ("http://h/a?range=1,2, http://h/b", ("http://h/a?range=1,2", "http://h/b")),
        (None, ()),
    ],
)
def test_sources(typed, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x, y.csv").touch()
    assert paths(typed) == expected


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"soures": ["a.csv"]}, "no variable 'soures'; did you mean 'sources'"),
        ({"dry-run": True}, "did you mean 'dry_run'"),
        ({"no_build": True}, "did you mean 'build'"),
        ({"build": "ture"}, "build is true or false, not 'ture'"),
        ({"sources": {"a": 1}}, "sources is a path, a URL or a list"),
    ],
)
def test_a_slip_is_one_sentence(variables, words, wayhouse):
    with pytest.raises(WayhouseError, match=words):
        wayhouse.load("taxi", **variables)


def test_users_own_variables_pass(wayhouse, tmp_path):
    write_block(wayhouse, "transform_taxi", transformer("return data[: kwargs['month']]"))
    (entry,) = wayhouse.load("taxi", write_month(tmp_path, "green", trips=9), month=2, owner="me")
    assert entry.rows_loaded == 2


def test_an_interrupted_exporter_says_what_it_stored(wayhouse, tmp_path, monkeypatch, capsys):
    started, released = threading.Semaphore(0), threading.Event()
    store = export.export_source

    def held(*arguments):
        started.release()
        released.wait(60)
        return store(*arguments)

    def interrupt(futures):
        for _ in range(_SOURCES_AT_ONCE):
            started.acquire()
        threading.Timer(0.5, released.set).start()
        raise KeyboardInterrupt

    def export_each(*arguments):
        monkeypatch.setattr("mage_project.sources.workers.as_completed", interrupt)
        return each(*arguments)

    each = export._each
    monkeypatch.setattr(export, "_each", export_each)
    monkeypatch.setattr(export, "export_source", held)
    files = [write_month(tmp_path, "green", f"2024-0{n}", trips=9) for n in range(1, 6)]
    with pytest.raises(WayhouseError, match="Interrupted"):
        wayhouse.load("taxi", *files)
    assert f"{_SOURCES_AT_ONCE} loaded, {5 - _SOURCES_AT_ONCE} skipped" in capsys.readouterr().out
    assert wayhouse.count("meta.sources") == _SOURCES_AT_ONCE

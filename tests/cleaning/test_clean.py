"""The limit on downloads, and `wayhouse clean`."""

import os
import time
from pathlib import Path
from threading import Event

import pytest

from mage_project.datasets import Download
from mage_project.sources.cleaning.downloads import limit_downloads, remove_downloads
from mage_project.sources.run import Run
from mage_project.utils.locks import file_lock
from mage_project.utils.scratch import scratch_folder
from tests.support import wait_until


@pytest.fixture
def url(publisher):
    publisher.files |= {"/a.csv": b"n\n1\n", "/b.csv": b"n\n2\n", "/empty.csv": b"\n"}
    return publisher.url


def downloads(wayhouse):
    return sorted(file.name for file in wayhouse.home.glob("downloads/*/[!.]*"))


def age(folder, days):
    for path in (folder, *folder.rglob("*")):
        os.utime(path, (then := time.time() - days * 24 * 3600, then))


def make(path, content="x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


def test_signed_urls_do_not_pile_up_and_stored_files_stay(wayhouse, url):
    for signature in range(5):
        wayhouse.load("table", f"{url}/a.csv?signature={signature}", table="t")
    assert len(downloads(wayhouse)) <= 3  # the stored one, the one before, and the latest
    wayhouse.load("table", f"{url}/empty.csv", table="t")
    assert "empty.csv" in downloads(wayhouse)

    age(wayhouse.home / "downloads", 8)
    wayhouse.load("table", f"{url}/b.csv", table="t")
    assert downloads(wayhouse) == ["a.csv", "b.csv"]
    assert all(Path(path).exists() for (path,) in wayhouse.rows("SELECT path FROM meta.sources"))


def test_clean_takes_stored_downloads_only_when_asked(wayhouse, url):
    wayhouse.load("table", f"{url}/a.csv", f"{url}/empty.csv", table="t")
    own = make(wayhouse.home / "downloads" / "mine" / "notes.txt")
    assert "--downloads removes" in wayhouse.run("clean")
    assert downloads(wayhouse) == ["a.csv", own.name]

    for record in wayhouse.home.glob("lake/_ledger/*.json"):
        record.write_text("damaged")
    remove_downloads(Run(wayhouse.settings), also_stored=False)
    with scratch_folder(wayhouse.home):  # a reload, perhaps
        remove_downloads(Run(wayhouse.settings), also_stored=True)
    assert downloads(wayhouse) == ["a.csv", own.name]

    assert "of downloads." in wayhouse.run("clean", "--downloads")
    assert (downloads(wayhouse), wayhouse.count("raw.t")) == ([own.name], 1)


def test_clean_beside_a_load_takes_nothing_of_it(wayhouse, publisher, url):
    Download.of(f"{url}/a.csv").fetch(wayhouse.home / "downloads")
    age(wayhouse.home / "downloads", 3)
    asked, go_on = Event(), Event()
    publisher.faults["/b.csv"] = [lambda: (asked.set(), go_on.wait(50))]
    load = wayhouse.start("load", "table", f"{url}/a.csv", f"{url}/b.csv", "--table", "t")
    wait_until(lambda: asked.is_set() and [*wayhouse.home.glob("downloads/*/.used")])
    wayhouse.run("clean", "--downloads")
    go_on.set()
    assert "Rows: 2 loaded" in load.communicate(timeout=120)[0]


def test_a_download_of_the_notebook_stays_for_a_day(wayhouse, url):
    run = Run(wayhouse.settings, is_served=True)
    (download,) = limit_downloads([Download.of(f"{url}/a.csv")], run)
    file = download.fetch(wayhouse.home / "downloads")
    assert remove_downloads(run, also_stored=True) == 0
    age(file.parent, 2)
    assert remove_downloads(run, also_stored=False)
    assert [*wayhouse.home.glob("downloads/*")] == []


def test_clean_takes_leftovers_and_nothing_else(wayhouse):
    home = wayhouse.home
    assert wayhouse.run("clean") == "There was nothing to remove.\n"
    old = ("work/taxi.1/rows", "mage/project/pipelines/taxi/.logs/1/20240101T000000/a.log")
    spare = ("scratch/killed/rows", "cache/code/a", "dbt/target/a", "logs/superset.previous.log")
    gone = [make(home / name) for name in old]
    age(home, 15)
    gone += [make(home / name) for name in (*spare, "locks/unloaded.lock")]
    own = ("lake/a", "inbox/taxi/a", "project/a.py", "mage/mage-ai.db", "pending/1/a", "secrets/a")
    kept = [make(home / name) for name in (*own, "work/taxi.2/rows", "project/.file_versions/a/1")]
    log = make(home / "postgres" / "data" / "server.log", "line\n" * 100_000 + "last\n")

    with file_lock(home, "storing") as held, scratch_folder(home) as running:
        assert "400.0 kB of logs" in wayhouse.run("clean")
        assert (os.path.lexists(held.lock_file), running.exists()) == (True, True)
    assert [file for file in (*gone, *kept) if file.exists()] == kept
    assert log.read_text() == "line\n" * 19_998 + "last\n"

    compiled = make(home / "dbt" / "target" / "a")
    with file_lock(home, "_dbt"):
        wayhouse.run("clean", "--file-versions")
    assert (compiled.exists(), kept[-1].exists()) == (True, False)

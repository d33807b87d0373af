"""The load is killed or interrupted."""

import random
import signal
import subprocess
import threading
import time

import pytest

from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from tests.faults.state import NEW, OLD, assert_settled, whole_versions
from tests.support import wait_until

DOWNLOAD = ("load", "taxi", "--service=green", "--months=2024-01")


def killed_at(wayhouse, module, function, *arguments):
    """Runs the command, which gets SIGKILL on entering that function."""
    script = f"""if True:
        import os, mage_project.{module} as module
        module.{function} = lambda *_, **__: os.kill(os.getpid(), 9)
        from mage_project.cli import main
        main()"""
    wayhouse.run("-c", script, *arguments, "--no-build", program="python", exits=-signal.SIGKILL)


@pytest.mark.parametrize(
    ("module", "function", "left", "settled"),
    [
        ("storage.postgres.tables.parts", "attach", (OLD, OLD), OLD),
        ("storage.lake.pending", "Pending.accept", (NEW, OLD), NEW),
        ("storage.lake.folder", "Lake._remove_files", (NEW, NEW), NEW),
    ],
    ids=["before the commit", "after the commit", "while the lake changes"],
)
def test_the_next_run_of_any_dataset_settles_a_killed_load(
    module, function, left, settled, wayhouse, versions
):
    wayhouse.load("taxi", versions.old)
    killed_at(wayhouse, module, function, "load", "taxi", versions.new)
    assert whole_versions(wayhouse) == left

    wait_until(lambda: prepare_storage(Run(wayhouse.settings)) or not wayhouse.leftovers())
    assert_settled(wayhouse, settled)
    assert [source.rows_loaded for source in Run(wayhouse.settings).lake.sources()] == [settled]


def test_the_next_run_completes_a_killed_unload(wayhouse, versions):
    wayhouse.load("taxi", versions.old)
    killed_at(wayhouse, "storage.lake.folder", "Lake.remove", "unload", "green_tripdata_2024-01")
    prepare_storage(Run(wayhouse.settings))
    assert wayhouse.count("raw.green_trips") == 0
    assert [*wayhouse.home.glob("lake/green_trips/*"), *wayhouse.leftovers()] == []


def test_ctrl_c_does_not_wait_for_work_under_way(wayhouse, publisher, versions):
    wayhouse.values |= publisher.settings
    asked, released = threading.Event(), threading.Event()
    path = publisher.publish("trip-data", versions.old)
    publisher.faults[path] = [lambda: asked.set() or released.wait(300)]
    load = wayhouse.start(*DOWNLOAD)
    assert asked.wait(120)

    load.send_signal(signal.SIGINT)
    _, errors = load.communicate(timeout=30)
    released.set()
    assert (load.returncode, errors.strip()) == (130, "Stopped.")


@pytest.mark.system
def test_fifty_kills_from_download_to_marts(wayhouse, publisher, versions):
    def publish_the_other_version():
        path, rows = (
            (versions.new, NEW) if wayhouse.count("raw.green_trips") == OLD else (versions.old, OLD)
        )
        publisher.publish("trip-data", path)
        return rows

    def seconds_of(*options):
        rows, started = publish_the_other_version(), time.monotonic()
        wayhouse.run(*DOWNLOAD, *options)
        seconds = time.monotonic() - started
        assert_settled(wayhouse, rows)
        return seconds

    wayhouse.values |= publisher.settings
    wayhouse.load("taxi", versions.old)
    seconds_of()
    loading, building = seconds_of("--no-build"), seconds_of()
    dice, kills = random.Random(0), 0
    while kills < 50:
        rows = publish_the_other_version()
        # Most fall before the marts, where more can go wrong in less time.
        moment = (
            dice.uniform(loading, building) if kills % 4 == 3 else dice.uniform(0.4, 1) * loading
        )
        load = wayhouse.start(*DOWNLOAD, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(moment)
        load.kill()
        kills += load.wait() == -signal.SIGKILL
        whole_versions(wayhouse)
        if kills % 10 == 0:
            for path in versions if rows == NEW else versions[::-1]:
                publisher.publish("trip-data", path)
                wayhouse.run(*DOWNLOAD)
            assert_settled(wayhouse, rows)
            kept = wayhouse.count("raw.green_trips WHERE passenger_count IS DISTINCT FROM 0")
            assert wayhouse.value("SELECT sum(trips) FROM marts.taxi_zone_month") == kept

"""The server crashes, the connection drops, the disk fills."""

import itertools
import shutil
import subprocess

import pytest

from mage_project.services.postgres.server import PrivateServer
from mage_project.storage.postgres import copy
from mage_project.storage.postgres.database import DatabaseError
from tests.faults.state import NEW, OLD, assert_settled, whole_versions
from tests.support import Wayhouse


def crash(wayhouse):
    PrivateServer(wayhouse.home).stop(mode="immediate")


def drop_connections(wayhouse):
    wayhouse.rows(
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
           WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"""
    )


@pytest.mark.parametrize("fault", [crash, drop_connections])
def test_a_fault_in_the_middle_of_a_copy(fault, private_wayhouse, versions, monkeypatch):
    wayhouse, batches = private_wayhouse, itertools.count()
    wayhouse.load("taxi", versions.old)
    with monkeypatch.context() as patch:
        patch.setattr(copy, "count_progress", lambda _: next(batches) == 5 and fault(wayhouse))
        (entry,) = wayhouse.load("taxi", versions.new)

    assert (entry.status, "PostgreSQL at 127.0.0.1" in entry.detail) == ("failed", True)
    assert whole_versions(wayhouse) == (OLD, OLD)
    wayhouse.load("taxi", versions.new)
    assert_settled(wayhouse, NEW)


def test_a_crash_right_after_the_commit_loses_nothing(private_wayhouse, versions):
    for path, rows in zip(versions, (OLD, NEW), strict=True):
        private_wayhouse.load("taxi", path)
        crash(private_wayhouse)
        assert_settled(private_wayhouse, rows)


def test_a_full_disk_is_named_whatever_the_servers_words(wayhouse):
    half_a_block = "DO $$ BEGIN RAISE disk_full USING MESSAGE = 'wrote only 4096 bytes'; END $$"

    with pytest.raises(DatabaseError, match="No space left on the disk of PostgreSQL at"):
        wayhouse.rows(half_a_block)


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a disk that can fill up takes the right to mount one")
    wayhouse = Wayhouse(tmp_path / "home")
    yield wayhouse
    wayhouse.run("db", "stop")
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@pytest.mark.system
@pytest.mark.parametrize("free_mb", [0, 2, 30], ids=["at once", "in the lake", "in PostgreSQL"])
def test_a_full_disk(free_mb, small_disk, versions, tmp_path):
    small_disk.load("taxi", versions.old)
    ballast = tmp_path / "ballast"
    ballast.write_bytes(bytes(shutil.disk_usage(tmp_path).free - free_mb * 2**20))

    output = small_disk.run("load", "taxi", versions.new, "--no-build", exits=1)

    assert "No space left" in output
    ballast.unlink()
    assert whole_versions(small_disk) == (OLD, OLD)
    small_disk.load("taxi", versions.new)
    assert_settled(small_disk, NEW)

"""Locks between the processes that share a home."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from mage_project.utils.console import waiting_for


@contextmanager
def locked(home: Path, name: str, holder: str) -> Iterator[None]:
    """`holder` says who may be holding the lock, for a user who has to wait."""
    lock = file_lock(home, name)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        with waiting_for(holder):
            lock.acquire(poll_interval=0.005)
    try:
        yield
    finally:
        lock.release()


def file_lock(home: Path, name: str) -> FileLock:
    return FileLock(home / "locks" / f"{name}.lock")

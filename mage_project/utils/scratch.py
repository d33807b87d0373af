"""Temporary folders that the next run removes if their owner was killed."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    folder = home / "scratch" / uuid.uuid4().hex
    with _owned(folder, wait=True):
        folder.mkdir()
        yield folder


def remove_abandoned(home: Path) -> None:
    for folder in {entry.with_suffix("") for entry in home.glob("scratch/*")}:
        with suppress(Timeout), _owned(folder, wait=False):
            pass


@contextmanager
def _owned(folder: Path, wait: bool) -> Iterator[None]:
    lock = folder.with_suffix(".lock")
    with FileLock(lock, blocking=wait):
        try:
            yield
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            lock.unlink(missing_ok=True)

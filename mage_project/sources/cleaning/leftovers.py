"""Removes what runs leave in the home, downloads aside. Functions return the bytes freed."""

import os
import time
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from mage_project.services.mage.server import MageServer
from mage_project.settings import Settings
from mage_project.sources.cleaning.files import DAY_S, last_change, remove, size_of
from mage_project.utils.locks import file_lock
from mage_project.utils.scratch import remove_abandoned

_LOGS = ("logs/*.log", "mage/*.log", "postgres/data/server.log")
_KEPT_OF_A_LOG = 100_000


def remove_unfinished_work(home: Path) -> int:
    """That of the last day stays: in the notebook, someone may yet run the next block."""
    before = {folder: size_of(folder) for folder in home.glob("scratch/*")}
    remove_abandoned(home)
    freed = sum(size for folder, size in before.items() if not folder.exists())
    return freed + remove(folder for folder in home.glob("work/*") if _is_old(folder))


def remove_old_runs(settings: Settings) -> int:
    server = MageServer(settings)
    before = size_of(server.folder)
    server.remove_old_runs()
    return max(before - size_of(server.folder), 0)


def shorten_logs(home: Path) -> int:
    """In place, since a server may be adding to them."""
    freed = remove(home.glob("logs/*.previous.log")) + remove(home.glob("mage/*.previous.log"))
    for log in (log for pattern in _LOGS for log in home.glob(pattern)):
        if (size := size_of(log)) > _KEPT_OF_A_LOG:
            with log.open("a+b") as file:
                file.seek(-_KEPT_OF_A_LOG, os.SEEK_END)
                end = file.read().partition(b"\n")[2]
                file.truncate(0)
                freed += size - file.write(end)
    return freed


def remove_dbt_files(home: Path) -> int:
    with suppress(Timeout), file_lock(home, "_dbt").acquire(blocking=False):
        return remove(home / "dbt" / name for name in ("target", "logs", "stderr.log"))
    return 0


def remove_cache(home: Path) -> int:
    """A name with a dot is that of a file still being written."""
    return remove(file for file in home.glob("cache/*/*") if not file.suffix or _is_old(file))


def remove_locks(home: Path) -> None:
    """Each source leaves one, which is empty. Whoever waits for a removed one makes it anew."""
    for lock in home.glob("locks/[!_]*.lock"):
        with suppress(Timeout), file_lock(home, lock.stem).acquire(blocking=False):
            lock.unlink()


def remove_file_versions(home: Path) -> int:
    return remove([home / "project" / ".file_versions"])


def _is_old(path: Path) -> bool:
    return time.time() - last_change(path) > DAY_S

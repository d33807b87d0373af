"""Removes downloads, but never from under a run, and those of stored sources only on request.

Each download has a folder of its own. A run leaves a mark there, under the folder's lock. A
command's mark counts for as long as the command runs. A run in Mage may pause between its blocks,
so its mark counts for a day.
"""

import shutil
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import Timeout

from mage_project.datasets import Download
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.cleaning.files import DAY_S, last_change, size_of
from mage_project.sources.run import Run
from mage_project.storage.downloads import lock_on
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import storage_format
from mage_project.storage.sources import Source
from mage_project.utils.scratch import remove_abandoned

KEPT_DAYS = 7
_BY_COMMAND, _BY_MAGE = ".used", ".used-in-mage"


def limit_downloads(downloads: list[Download], run: Run) -> list[Download]:
    """Makes room for these downloads, and returns them such that each marks its file as in use."""
    if downloads:
        since = _oldest_command(run.home) or time.time()
        _remove(_not_stored(_over_the_limit(_folders(run.home)), run), since)
    mark = _BY_COMMAND if run.callers_folder else _BY_MAGE
    return [replace(each, fetch=partial(_fetch_and_mark, each.fetch, mark)) for each in downloads]


def remove_downloads(run: Run, also_stored: bool) -> int:
    """Returns the bytes that were freed."""
    now, running_since, folders = time.time(), _oldest_command(run.home), _folders(run.home)
    # A reload reads a stored source's file without fetching it, and so leaves no mark.
    if running_since or not also_stored:
        folders = _not_stored(folders, run)
    return _remove(folders, running_since or now)


def _fetch_and_mark(fetch: Callable[[Path], Path], mark: str, cache: Path) -> Path:
    """Fetches once more if the folder was removed before it could be marked."""

    def attempt() -> Path:
        file = fetch(cache)
        with lock_on(file):
            file.stat()
            file.with_name(mark).touch()
        return file

    try:
        return attempt()
    except FileNotFoundError:
        return attempt()


def _folders(home: Path) -> list[Path]:
    return [folder for folder in home.glob("downloads/*") if _is_ours(folder)]


def _is_ours(folder: Path) -> bool:
    return folder.is_dir() and len(folder.stem) == 12 and not folder.stem.strip("0123456789abcdef")


def _over_the_limit(folders: Iterable[Path]) -> list[Path]:
    """The old ones, and all but the latest of one name, of which a signed URL leaves many."""
    over, names = [], set()
    for changed_at, folder in sorted(((last_change(f), f) for f in folders), reverse=True):
        name = _file_name(folder)
        if name in names or time.time() - changed_at > KEPT_DAYS * DAY_S:
            over.append(folder)
        names.add(name)
    return over


def _file_name(folder: Path) -> str:
    """Also of a file that is only partly there."""
    with suppress(FileNotFoundError):
        for file in sorted(folder.iterdir(), reverse=True):
            if not file.name.startswith(".") or file.suffix == ".part":
                return file.name
    return folder.name


def _not_stored(folders: list[Path], run: Run) -> list[Path]:
    """Asks the warehouse only about those that the lake does not claim."""
    if folders:
        folders = _without(folders, [*run.pending.arriving(), *run.lake.sources()])
    if not folders:
        return []
    with session_if_on(run.settings) as cursor:
        if cursor and storage_format(cursor):
            return _without(folders, ledger.read(cursor).sources.values())
    return [] if run.lake.without_records() else folders


def _without(folders: list[Path], sources: Iterable[Source]) -> list[Path]:
    """By the folder's name alone, since the home may have been moved."""
    needed = {Path(source.path).parent.name for source in sources}
    return [folder for folder in folders if folder.name not in needed]


def _remove(folders: list[Path], since: float) -> int:
    """Spares what a command has marked `since` then, which is before the ledgers were read."""
    freed = 0
    for folder in folders:
        with suppress(Timeout, OSError), lock_on(folder / "file").acquire(blocking=False):
            if not _is_in_use(folder, since):
                freed += size_of(folder)
                # Renamed first, so that no run finds half of it.
                gone = folder.with_suffix(f".{uuid.uuid4().hex}")
                shutil.rmtree(folder.rename(gone), ignore_errors=True)
    return freed


def _is_in_use(folder: Path, since: float) -> bool:
    by_command, by_mage = (last_change(folder / mark) for mark in (_BY_COMMAND, _BY_MAGE))
    return by_command >= since or time.time() - by_mage < DAY_S


def _oldest_command(home: Path) -> float | None:
    """When the oldest command that is still running a pipeline began."""
    remove_abandoned(home)
    return min(filter(None, map(last_change, home.glob("scratch/*.lock"))), default=None)

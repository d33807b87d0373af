"""The inbox: a folder for each dataset, whose files the daily schedule loads."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from mage_project.sources.entries import Entry, Status
from mage_project.sources.finding.inbox_notes import left_out, state_of
from mage_project.sources.run import Run
from mage_project.utils.files import plain_stem

QUIET_S = 15
"""How long a file must lie unchanged to count as complete."""


def ready_in_inbox(dataset: str, entries: Iterable[Entry], run: Run) -> list[Entry]:
    """Skips what is still being written, was refused or unloaded, or would undo a newer load."""
    entries = list(entries)
    paths = [Path(entry.path) for entry in entries if entry.status == Status.FOUND]
    reasons = left_out(dataset, entries, run)
    unfinished = _being_written(paths)
    stored = {source.name.lower(): source for source in run.lake.sources()}

    def is_outdated(entry: Entry) -> bool:
        source = stored.get(plain_stem(entry.name))
        if not source or source.location == entry.location:
            return False
        with suppress(FileNotFoundError):
            return source.arrived_at.timestamp() > Path(entry.path).stat().st_ctime
        return False

    def judged(entry: Entry) -> Entry:
        if entry.path in reasons:
            return entry.become(Status.SKIPPED, reasons[entry.path])
        if entry.status != Status.FOUND:
            return entry
        if Path(entry.path) in unfinished:
            return entry.become(Status.SKIPPED, "it is still being written; a later run loads it")
        if is_outdated(entry):
            return entry.become(Status.SKIPPED, "its source has since been loaded from elsewhere")
        return entry

    return [*map(judged, entries)]


def _being_written(paths: list[Path]) -> set[Path]:
    """A fresh file is watched for a moment, since its writer may be on another machine."""
    if not paths:
        return set()
    before = {path: state_of(path) for path in paths}
    changes = (changed for state in before.values() for changed, _ in state.values())
    age = time.time() - max(changes, default=0)
    time.sleep(min(max(QUIET_S - age, 0), QUIET_S))
    held = _open_for_writing()
    return {
        path
        for path, state in before.items()
        if not state or state != state_of(path) or held & state.keys()
    }


def _open_for_writing() -> set[Path]:
    """As far as this user may know. macOS does not tell readers from writers."""
    return {
        Path(file.path)
        for process in psutil.process_iter(["open_files"])
        for file in process.info["open_files"] or ()
        if getattr(file, "mode", "w") != "r"
    }

"""The sources that a path, a folder or a glob stands for."""

import glob
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mage_project.datasets import Dataset
from mage_project.sources.entries import Entry, Status
from mage_project.utils.files import ARCHIVE_SUFFIXES, DATA_SUFFIXES, plain_stem
from mage_project.utils.readers.lines import printable


def local_entries(dataset: Dataset, source: str) -> Iterator[Entry]:
    given = Path(source).expanduser().absolute()
    if not (matches := _matches(given)):
        cause = f"there is no such file in {given.parent}"
        yield _entry(dataset, given).become(Status.REFUSED, cause)
    for match in matches:
        yield from _in_folder(dataset, match) if match.is_dir() else [_source_of(dataset, match)]


def _matches(path: Path) -> list[Path]:
    """A name that exists is never a pattern, whatever brackets it has."""
    if path.exists():
        return [path]
    found = [] if "\0" in str(path) else glob.glob(str(path), recursive=True)  # noqa: PTH207
    return sorted(filter(Path.exists, map(Path, found)))


def _in_folder(dataset: Dataset, folder: Path) -> Iterator[Entry]:
    suffixes = ARCHIVE_SUFFIXES if dataset.members else DATA_SUFFIXES
    files = sorted(path for path in folder.rglob("*") if _is_visible(path, folder))
    wanted = {f for f in files if f.suffix.lower() in suffixes or _is_member(dataset, f)}
    if not wanted:
        cause = f"the folder has no {dataset.name} files"
        yield _entry(dataset, folder).become(Status.REFUSED, cause)
    for file in files:
        entry, reason = _source_of(dataset, file), f"it is no {dataset.name} file by its name"
        yield entry if file in wanted else entry.become(Status.SKIPPED, reason)


def _source_of(dataset: Dataset, file: Path) -> Entry:
    """Where a source is several files, each stands for the folder that holds them."""
    return _entry(dataset, file.parent if _is_member(dataset, file) else file)


def _entry(dataset: Dataset, path: Path) -> Entry:
    location = printable(os.fsencode(path))
    entry = Entry(name=Path(location).name, dataset=dataset.name, location=location)
    if location != str(path):
        return entry.become(Status.REFUSED, "its path is not valid text; rename it")
    return replace(entry, path=location)


def _is_member(dataset: Dataset, file: Path) -> bool:
    return plain_stem(file.name) in dataset.members


def _is_visible(path: Path, folder: Path) -> bool:
    parts = path.relative_to(folder).parts
    return path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in parts)

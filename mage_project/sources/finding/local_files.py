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
from mage_project.utils.readers.part_folders import part_files


def local_entries(dataset: Dataset, source: str) -> Iterator[Entry]:
    given = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111 (that raises for ~t.csv)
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
    files = sorted(_contents(dataset, folder))
    wanted = {
        f for f in files if f.suffix.lower() in suffixes or _is_member(dataset, f) or f.is_dir()
    }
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


def _contents(dataset: Dataset, folder: Path) -> Iterator[Path]:
    """Its visible files, at any depth. A folder of part files counts as one."""
    if not dataset.members and part_files(folder):
        yield folder
        return
    for path in folder.iterdir():
        if path.name.startswith((".", "__MACOSX")):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _contents(dataset, path)
        elif path.is_file():
            yield path

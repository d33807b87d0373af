"""The loaders' step: from what the user named to files on this machine."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from mage_project.datasets import Dataset, Download
from mage_project.steps.manifest import Entry, Status, to_manifest
from mage_project.steps.prepare import prepare_storage
from mage_project.steps.run import Run
from mage_project.steps.workers import Job, work_through
from mage_project.storage.downloads import without_secrets
from mage_project.utils.console import say
from mage_project.utils.files import ARCHIVE_SUFFIXES, DATA_SUFFIXES, plain_stem
from mage_project.utils.lines import printable

_DOWNLOADS_AT_ONCE = 4


def find_sources(dataset: Dataset, run: Run) -> pd.DataFrame:
    dataset.check_options(run.options)
    prepare_storage(run)
    jobs: list[Job] = [
        (entry, None)
        for source in run.sources
        if not is_url(source)
        for entry in _local_entries(dataset, source)
    ]
    downloads = [Download.of(source) for source in run.sources if is_url(source)]
    if not run.sources:
        downloads = dataset.published(run.options)
        names = [download.file_name for download in downloads]
        shown = names if len(names) < 5 else [names[0], "...", f"{names[-1]} ({len(names)} files)"]
        say(f"Fetching {', '.join(shown)} from the publisher.")
    for download in downloads:
        location = without_secrets(download.url)
        entry = Entry(name=download.file_name, dataset=dataset.name, location=location)
        jobs.append((entry, partial(_fetch, download, run.settings.home / "downloads")))
    entries = work_through(jobs, "Downloading", "bytes", run, _DOWNLOADS_AT_ONCE)
    return to_manifest({(e.path or e.location, e.name): e for e in entries}.values())


def is_url(source: str) -> bool:
    return bool(re.match(r"https?://", source, re.IGNORECASE))


def _fetch(download: Download, cache: Path, entry: Entry) -> Entry:
    return replace(entry, path=str(download.fetch(cache)))


def _local_entries(dataset: Dataset, source: str) -> Iterator[Entry]:
    def entry(path: Path) -> Entry:
        location = printable(os.fsencode(path))
        found = Entry(name=Path(location).name, dataset=dataset.name, location=location)
        if location != str(path):
            return found.become(Status.REFUSED, "its path is not valid text; rename it")
        return replace(found, path=location)

    def is_wanted(file: Path) -> bool:
        suffixes = ARCHIVE_SUFFIXES if dataset.members else DATA_SUFFIXES
        return file.suffix.lower() in suffixes or plain_stem(file.name) in dataset.members

    given = Path(source).expanduser().absolute()
    is_pattern = "\0" not in source and not given.exists()
    matches = sorted(map(Path, glob.glob(str(given), recursive=True))) if is_pattern else [given]  # noqa: PTH207
    if not any(match.exists() for match in matches):
        yield entry(given).become(Status.REFUSED, f"there is no such file in {given.parent}")
    for match in filter(Path.exists, matches):
        files = _visible_files(match) if match.is_dir() else [match]
        if match.is_dir() and not any(map(is_wanted, files)):
            yield entry(match).become(Status.REFUSED, f"the folder has no {dataset.name} files")
        for file in files:
            if plain_stem(file.name) in dataset.members:
                yield entry(file.parent)
            elif file == match or is_wanted(file):
                yield entry(file)
            else:
                yield entry(file).become(
                    Status.SKIPPED, f"it is no {dataset.name} file by its name"
                )


def _visible_files(folder: Path) -> list[Path]:
    def is_visible(path: Path) -> bool:
        return not any(
            part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts
        )

    return sorted(path for path in folder.rglob("*") if path.is_file() and is_visible(path))

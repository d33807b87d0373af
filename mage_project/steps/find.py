"""The loaders' step: from what the user named to files on this machine."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from mage_project.datasets import Dataset, Download
from mage_project.services.mage_blocks import sql_blocks_environment, wait_for_turn
from mage_project.settings import DEMO_PROFILE
from mage_project.steps.catch_up import due_downloads, note_attempts
from mage_project.steps.examples import demo_files, example
from mage_project.steps.inbox import inbox_of, ready_in_inbox
from mage_project.steps.manifest import Entry, Status, to_manifest
from mage_project.steps.prepare import prepare_storage
from mage_project.steps.report import raise_failures
from mage_project.steps.run import Run
from mage_project.steps.workers import Job, work_through
from mage_project.storage.downloads import without_secrets
from mage_project.utils.console import count_of, say
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import ARCHIVE_SUFFIXES, DATA_SUFFIXES, plain_stem
from mage_project.utils.lines import printable

_DOWNLOADS_AT_ONCE = 4


def find_sources(dataset: Dataset, run: Run) -> pd.DataFrame:
    if run.unscheduled_pipeline:
        wait_for_turn(run.unscheduled_pipeline)
    if not run.is_blank:
        dataset.check_options(run.options)
    prepare_storage(run)
    os.environ.update(sql_blocks_environment(run.settings))
    if run.inbox:
        entries = _from_inbox(dataset, run)
    elif run.catch_up:
        entries = _published(dataset, due_downloads(dataset, run), run)
        note_attempts(dataset, entries, run)
    elif run.sources:
        entries = _named(dataset, run.sources, run)
    elif run.is_blank:
        entries = _with_no_variables(dataset, run)
    else:
        entries = _published(dataset, dataset.published(run.options), run)
    return to_manifest({(e.path or e.location, e.name): e for e in entries}.values())


def is_url(source: str) -> bool:
    return bool(re.match(r"https?://", source, re.IGNORECASE))


def _named(dataset: Dataset, sources: Sequence[str], run: Run) -> list[Entry]:
    local = (source for source in sources if not is_url(source))
    downloads = [Download.of(source) for source in sources if is_url(source)]
    found = [entry for source in local for entry in _local_entries(dataset, source)]
    return found + _downloaded(dataset, downloads, run)


def _from_inbox(dataset: Dataset, run: Run) -> list[Entry]:
    inbox = inbox_of(dataset.name, run)
    found = _local_entries(dataset, str(inbox))
    # A folder with nothing to load is refused, unless it is the inbox.
    entries = [entry for entry in found if entry.path != str(inbox) or _is_found(entry)]
    say(f"Looking in {inbox}: {count_of(len(entries), 'file')}.")
    return ready_in_inbox(entries, run)


def _with_no_variables(dataset: Dataset, run: Run) -> list[Entry]:
    """The publisher's usual file. Only the notebook, where someone looks on, forgives a failure."""
    if not dataset.tables:
        say("Set `sources` to a CSV or Parquet file, and `table` to the name that it is to have.")
        return [*filter(None, [example(dataset, run)])]
    if run.settings.profile == DEMO_PROFILE and (files := demo_files(dataset.name, run.settings)):
        say(f"No variables are set, so this takes the demo's generated {dataset.name} files.")
        return _named(dataset, [*map(str, files)], run)
    say("No variables are set, so this takes the publisher's usual file.")
    try:
        entries = _published(dataset, dataset.published(run.options), run)
        if run.is_in_notebook and not any(map(_is_found, entries)):
            raise_failures(to_manifest(entries[-1:]))
    except WayhouseError as error:
        if not run.is_in_notebook:
            raise
        say(str(error), style="yellow")
        if not (stand_in := example(dataset, run)):
            raise
        return [stand_in]
    return entries


def _published(dataset: Dataset, downloads: list[Download], run: Run) -> list[Entry]:
    names = [download.file_name for download in downloads]
    shown = names if len(names) < 5 else [names[0], "...", f"{names[-1]} ({len(names)} files)"]
    say(f"Fetching {', '.join(shown) or 'nothing'} from the publisher.")
    return _downloaded(dataset, downloads, run)


def _downloaded(dataset: Dataset, downloads: list[Download], run: Run) -> list[Entry]:
    jobs: list[Job] = []
    for download in downloads:
        location = without_secrets(download.url)
        entry = Entry(name=download.file_name, dataset=dataset.name, location=location)
        jobs.append((entry, partial(_fetch, download, run.settings.home / "downloads")))
    return work_through(jobs, "Downloading", "bytes", run, _DOWNLOADS_AT_ONCE)


def _is_found(entry: Entry) -> bool:
    return entry.status == Status.FOUND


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

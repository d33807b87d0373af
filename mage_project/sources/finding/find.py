"""The finding block: from what the user named to files on this machine."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mage_project.datasets import Dataset, Download
from mage_project.services.mage.environment import sql_blocks_environment, wait_for_turn
from mage_project.settings import DEMO_PROFILE
from mage_project.sources.cleaning.downloads import limit_downloads
from mage_project.sources.code.catalog import declared_tables
from mage_project.sources.entries import Entry, Status
from mage_project.sources.finding.catch_up import due_downloads, note_attempts
from mage_project.sources.finding.examples import demo_files, example
from mage_project.sources.finding.inbox import ready_in_inbox
from mage_project.sources.finding.local_files import local_entries
from mage_project.sources.finding.stored_files import stored_files
from mage_project.sources.handover import Sources
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.reading.own_tables import check_mart_name, check_table_name
from mage_project.sources.report import raise_failures
from mage_project.sources.run import Run
from mage_project.sources.workers import Job, work_through
from mage_project.storage.downloads import without_secrets
from mage_project.storage.sources import digest
from mage_project.utils.console import say
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import count_of
from mage_project.variables import check_spelling

_DOWNLOADS_AT_ONCE = 4


def find_sources(dataset: Dataset, run: Run) -> Sources:
    if not (run.is_served or run.callers_folder):
        wait_for_turn(run.pipeline)
    check_spelling(run.variables, run.code.all_text())
    if not (run.is_blank or run.reload or run.inbox):
        dataset.check_options(run.options)
    check_table_name(run.options.table, declared_tables(run.home))
    if run.variables.get("key"):
        check_mart_name(run.options.table, run.settings)
    prepare_storage(run)
    os.environ.update(sql_blocks_environment(run.settings))
    if run.reload:
        entries, downloads = stored_files(dataset, run)
        entries += _downloaded(dataset, downloads, run)
    elif run.inbox:
        entries = _from_inbox(dataset, run)
    elif run.catch_up:
        entries = _published(dataset, due_downloads(dataset, run), run)
        if not run.dry_run:
            note_attempts(dataset, entries, run)
    elif run.sources:
        entries = _named(dataset, run.sources, run)
    elif run.is_blank:
        entries = _with_no_variables(dataset, run)
    else:
        entries = _published(dataset, dataset.downloads(run.options), run)
    distinct = {(e.path or e.location, e.name, e.options.get("table")): e for e in entries}
    return Sources(dataset.name, tuple(distinct.values()))


def is_url(source: str) -> bool:
    return bool(re.match(r"https?://", source, re.IGNORECASE))


def _named(dataset: Dataset, sources: Sequence[str], run: Run) -> list[Entry]:
    local = (source for source in sources if not is_url(source))
    downloads = [Download.of(source) for source in sources if is_url(source)]
    found = [entry for source in local for entry in local_entries(dataset, source)]
    return found + _downloaded(dataset, downloads, run)


def _from_inbox(dataset: Dataset, run: Run) -> list[Entry]:
    inbox = run.settings.inbox(dataset.name)
    found = local_entries(dataset, str(inbox))
    # A folder with nothing to load is refused, unless it is the inbox.
    entries = [entry for entry in found if entry.path != str(inbox) or _is_found(entry)]
    say(f"Looking in {inbox}: {count_of(len(entries), 'file')}.")
    if not dataset.tables and not run.options.table:
        entries = [_for_its_folders_table(entry, inbox, run) for entry in entries]
    return ready_in_inbox(dataset.name, entries, run)


def _for_its_folders_table(entry: Entry, inbox: Path, run: Run) -> Entry:
    if not _is_found(entry):
        return entry
    table, *below = Path(entry.path).relative_to(inbox).parts or [""]
    try:
        if not table or not (below or Path(entry.path).is_dir()):
            raise WayhouseError("put it into a folder that has the name of its table")
        check_table_name(table, declared_tables(run.home))
    except WayhouseError as cause:
        return entry.become(Status.REFUSED, cause)
    return replace(entry, options={"table": table})


def _with_no_variables(dataset: Dataset, run: Run) -> list[Entry]:
    """The publisher's usual file. Only the notebook, where someone looks on, forgives a failure."""
    if not dataset.published:
        say(
            "Set `sources` to a file, and any other variable that the pipeline's description names."
        )
        return [*filter(None, [example(dataset, run)])]
    if run.settings.profile == DEMO_PROFILE and (files := demo_files(dataset.name, run.settings)):
        say(f"No variables are set, so this takes the demo's generated {dataset.name} files.")
        return _named(dataset, [*map(str, files)], run)
    say("No variables are set, so this takes the publisher's usual file.")
    try:
        entries = _published(dataset, dataset.downloads(run.options), run)
        if run.is_in_notebook and not any(map(_is_found, entries)):
            raise_failures(Sources(dataset.name, (entries[-1],)))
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
    for download in limit_downloads(downloads, run):
        location = without_secrets(download.url)
        entry = Entry(
            name=download.file_name,
            dataset=dataset.name,
            location=location,
            address_key=digest(download.url),
        )
        jobs.append((entry, partial(_fetch, download, run.settings.home / "downloads")))
    return work_through(jobs, "Downloading", "bytes", run, _DOWNLOADS_AT_ONCE)


def _is_found(entry: Entry) -> bool:
    return entry.status == Status.FOUND


def _fetch(download: Download, cache: Path, entry: Entry) -> Entry:
    return replace(entry, path=str(download.fetch(cache)))

"""For datasets that are published by month: what has come out since the last stored one."""

import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path

from mage_project.datasets import Dataset, Download
from mage_project.sources.entries import Entry
from mage_project.sources.run import Run
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem
from mage_project.utils.values.months import add_months, months_between

Series = tuple[tuple[str, ...], tuple[int | str, ...]]
"""One service or one station, as in Options."""


def due_downloads(dataset: Dataset, run: Run) -> list[Download]:
    """For each service or station that is stored, or else for those that the options name."""
    options = replace(run.options, months=())
    names = {source.name for source in run.lake.sources() if source.dataset == dataset.name}
    stored, owed = _months_of(dataset, names), _months_of(dataset, _owed(dataset, run, names))
    usual = _months_of(dataset, (plain_stem(d.file_name) for d in dataset.downloads(options)))
    if not usual:
        raise WayhouseError(f"{dataset.name} is not published by month, so it cannot catch up.")
    downloads: dict[str, Download] = {}
    for series in sorted(usual if options.services or options.stations else stored or usual):
        first = (
            add_months(max(stored[series]), 0 if dataset.months_grow else 1)
            if series in stored
            else min(usual[series])
        )
        if months := {*owed.get(series, ()), *months_between(first, options.now.date())}:
            services, stations = series
            due = replace(options, services=services, stations=stations, months=(*sorted(months),))
            downloads |= {download.url: download for download in dataset.downloads(due)}
    return [*downloads.values()]


def note_attempts(dataset: Dataset, entries: Iterable[Entry], run: Run) -> None:
    """So that a month that fails is asked for again, even once later ones are stored."""
    record = _record(dataset, run)
    record.parent.mkdir(exist_ok=True)
    has_failed = {plain_stem(entry.name): entry.has_failed for entry in entries}
    record.with_suffix(".part").write_text(json.dumps(has_failed, indent=1))
    record.with_suffix(".part").replace(record)


def _owed(dataset: Dataset, run: Run, stored: set[str]) -> list[str]:
    record = _record(dataset, run)
    attempts = json.loads(record.read_text()) if record.exists() else {}
    return [
        name
        for name, has_failed in attempts.items()
        if name not in stored or (has_failed and dataset.months_grow)
    ]


def _record(dataset: Dataset, run: Run) -> Path:
    return run.settings.home / "catching_up" / f"{dataset.name}.json"


def _months_of(dataset: Dataset, names: Iterable[str]) -> dict[Series, list[date]]:
    months: dict[Series, list[date]] = {}
    for options in filter(None, map(dataset.options_of, names)):
        months.setdefault((options.services, options.stations), []).extend(options.months)
    return months

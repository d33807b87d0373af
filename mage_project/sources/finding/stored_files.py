"""The files that stored sources were read from, for `wayhouse reload`."""

from dataclasses import replace
from pathlib import Path

from mage_project.datasets import Dataset, Download
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.entries import Entry, Status
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock


def stored_files(dataset: Dataset, run: Run) -> tuple[list[Entry], list[Download]]:
    """Returns those at hand or gone for good, and those that the publisher has to send again."""
    with session_if_on(run.settings) as cursor:
        stored = {source.name: source for source in Stock.of(run.lake, cursor).sources}
    entries, downloads = [], []
    for name in run.reload:
        entry = Entry(name=name, dataset=dataset.name, location="")
        if not (source := stored.get(name)) or source.dataset != dataset.name:
            entries.append(entry.become(Status.FAILED, f"no {dataset.name} source has that name"))
            continue
        entry = replace(entry, location=source.location, address_key=source.address_key)
        is_download, month = "://" in source.location, dataset.options_of(name)
        if source.path and Path(source.path).exists():
            entries.append(replace(entry, path=source.path, options=source.options))
        elif is_download and month:
            is_csv = source.location.endswith(".csv.gz")
            downloads += dataset.downloads(replace(month, urls=run.options.urls, mirror=is_csv))
        else:
            what = f"its download from {source.location}" if is_download else source.location
            gone = (
                f"{what} is no longer there, so the stored rows stay; load it from where it is now"
            )
            entries.append(entry.become(Status.FAILED, gone))
    return entries, downloads

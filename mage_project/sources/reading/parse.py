"""The transformers' step: from files to typed Parquet, with every row counted."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa

from mage_project.datasets import Batch, Dataset, Delivery, ParseAgain
from mage_project.sources.entries import Entry, Status, from_manifest, to_manifest
from mage_project.sources.reading.identify import Identity, open_delivery, stamp_of
from mage_project.sources.run import Run
from mage_project.sources.workers import work_through
from mage_project.storage.lake.writer import LakeWriter
from mage_project.storage.sources import Source, is_stored_as
from mage_project.storage.tables import REJECTS
from mage_project.utils.console import count_progress
from mage_project.utils.errors import Refused
from mage_project.utils.limits import MAX_REJECTS
from mage_project.utils.scratch import scratch_folder

ALWAYS_TOLERATED_REJECTS = 10
TOLERATED_SHARE = 0.01


def parse_sources(dataset: Dataset, manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    work = partial(parse_source, dataset, run)
    jobs = [(e, work if e.status == Status.FOUND else None) for e in from_manifest(manifest)]
    entries = work_through(jobs, "Reading", "rows", run)
    pa.default_memory_pool().release_unused()  # or the exporter's memory would come on top
    return to_manifest(_one_version_each(entries, run))


def parse_source(dataset: Dataset, run: Run, entry: Entry) -> Entry:
    """Leaves the source in the waiting room, unless the lake has it already."""
    path, lake = Path(entry.path), run.lake
    stamp = stamp_of(dataset, path, run.options)
    if (untouched := lake.holding(stamp)) and lake.is_whole(untouched):
        return entry.parsed_as(untouched)
    with scratch_folder(lake.home) as scratch:
        delivery = open_delivery(dataset, path, run.options, scratch)
        identity = Identity.of(dataset, path, delivery)
        twin = lake.holding(identity.content_key)
        if twin and is_stored_as(twin, identity.publishers_name) and lake.is_whole(twin):
            return entry.parsed_as(twin)
        (delivery.scratch / "parsed").mkdir()
        try:
            source = _write(dataset, delivery, identity, entry.location, stamp)
        except ParseAgain as again:
            source = _write(
                replace(dataset, parse=again.parser), delivery, identity, entry.location, stamp
            )
        if stamp_of(dataset, path, run.options) != stamp:
            raise Refused("it changed while it was read; load it again when it is complete")
        run.waiting_room.hold(source, delivery.scratch / "parsed")
    return entry.parsed_as(source)


@dataclass
class _Account:
    read: int = 0
    loaded: int = 0
    rejected: int = 0
    lines: int = 0
    bad_lines: int = 0
    first_reject: str = ""
    tallies: Counter[str] = field(default_factory=Counter)
    notes: dict[str, None] = field(default_factory=dict)

    def add(self, batch: Batch) -> None:
        self.read += batch.read
        self.loaded += next(iter(batch.rows.values())).height
        self.rejected += batch.rejects.height
        self.lines += batch.lines or batch.read
        self.bad_lines += batch.rejects["line"].n_unique() if batch.lines else batch.rejects.height
        self.tallies.update(batch.tallies)
        self.notes |= dict.fromkeys(batch.notes)
        if not self.first_reject and batch.rejects.height:
            self.first_reject = " (line {:,}: {})".format(*batch.rejects.row(0))

    def refuse_if_too_bad(self) -> None:
        if not self.loaded:
            raise Refused(f"it has no readable row{self.first_reject}")
        if self.bad_lines > max(ALWAYS_TOLERATED_REJECTS, self.lines * TOLERATED_SHARE):
            raise Refused(
                f"{self.bad_lines:,} of {self.lines:,} rows are unreadable, which is over "
                f"{TOLERATED_SHARE:.0%}{self.first_reject}"
            )


def _write(
    dataset: Dataset, delivery: Delivery, identity: Identity, location: str, stamp: str
) -> Source:
    account = _Account()
    with LakeWriter(delivery.scratch / "parsed", identity.source_id) as writer:
        for batch in dataset.parse(delivery):
            for table, frame in (*batch.rows.items(), (REJECTS, batch.rejects)):
                writer.add(table, frame)
            account.add(batch)
            count_progress(batch.read)
            if account.rejected > MAX_REJECTS:
                account.refuse_if_too_bad()
        account.refuse_if_too_bad()
    if account.rejected:
        account.notes[f"its rejected rows are in meta.rejects{account.first_reject}"] = None
    return Source(
        source_id=identity.source_id,
        dataset=dataset.name,
        name=identity.name,
        is_named=identity.publishers_name is not None,
        content_key=identity.content_key,
        sha256=identity.sha256,
        location=location,
        stamp=stamp,
        rows_read=account.read,
        rows_loaded=account.loaded,
        rows_rejected=account.rejected,
        row_counts=writer.row_counts,
        tallies=dict(account.tallies),
        notes=list(account.notes),
    )


def _one_version_each(entries: list[Entry], run: Run) -> list[Entry]:
    """Of two files that are one source the newer counts, or they would take turns in every run."""
    parsed = [entry for entry in entries if entry.status == Status.PARSED]
    by_age = sorted(parsed, key=lambda entry: Path(entry.path).stat().st_mtime_ns)
    newest = {entry.name: entry for entry in by_age}

    def judged(entry: Entry) -> Entry:
        if entry.status != Status.PARSED or (winner := newest[entry.name]) is entry:
            return entry
        if entry.source_id != winner.source_id:
            run.waiting_room.discard(entry.source_id)
        loser, other = (Path(each.location).name for each in (entry, winner))
        return entry.become(
            Status.SKIPPED, f"{loser} and {other} are one source; the latter counts"
        )

    return [judged(entry) for entry in entries]

"""The parsing block: from files to typed rows on disk. What is stored and whole is not read."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pyarrow as pa

from mage_project.datasets import Dataset
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.code.catalog import find_dataset
from mage_project.sources.entries import Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.reading.identify import (
    identify,
    may_be_cut,
    open_delivery,
    same_as,
    stamp_of,
)
from mage_project.sources.reading.own_tables import (
    agreed_columns,
    needs_other_types,
    stored_columns,
)
from mage_project.sources.reading.work_folder import new_work_folder
from mage_project.sources.reading.write import write_parsed
from mage_project.sources.rule import Action, Choices, Decision, Facts, decide
from mage_project.sources.run import Run, options_from
from mage_project.sources.stored.stock import Stock, damage
from mage_project.sources.storing.compare import fits_name
from mage_project.sources.workers import attempt, work_through
from mage_project.storage.sources import Source
from mage_project.utils.console import say
from mage_project.utils.errors import Refused
from mage_project.utils.scratch import scratch_folder


@dataclass(frozen=True)
class Reading:
    """What the work on one file needs to know of the run."""

    run: Run
    folder: Path
    code: str
    options: dict[str, str]
    stored: dict[str, Source]
    """By content key."""
    known_columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By the user's table."""


def parse_sources(found: Sources, run: Run) -> Sources:
    dataset, code = find_dataset(found.dataset, run.home), run.code
    options = run.reading_options(code)
    tables = {(entry.options | options).get("table", "") for entry in found.entries} - {""}
    with session_if_on(run.settings) as cursor:
        stock = Stock.of(run.lake, cursor)
        known = {t: {} if run.replace_table else stored_columns(t, stock, cursor) for t in tables}
    if stock.drift and not any(run.pending.root.glob("*")):
        say(stock.drift, style="yellow")
    stored = {source.content_key: source for source in stock.sources}
    reading = Reading(
        run, new_work_folder(run), code.checksum(dataset.name), options, stored, known
    )
    untouched = {source.stamp: source.content_key for source in stock.lake.sources.values()}
    entries = [attempt(partial(_recognised, dataset, reading, untouched), e) for e in found.entries]
    entries = _parse_all(entries, reading, may_skip=True)
    # The notebook and other blocks need the rows, even where the exporter will store none.
    entries = _without_needless(
        entries, dataset, reading, stock, run.is_in_notebook or code.has_other_readers
    )
    entries = _parse_all(entries, reading, may_skip=False)
    for table in tables:
        entries = _with_agreed_types(entries, table, reading)
    pa.default_memory_pool().release_unused()  # or the exporter's memory would come on top
    return replace(found, entries=tuple(_one_version_each(entries)), folder=reading.folder)


def _recognised(
    dataset: Dataset, reading: Reading, untouched: Mapping[str, str], entry: Entry
) -> Entry:
    """A file that has not been touched since it was stored need not even be opened."""
    options = entry.options | reading.options
    if entry.status != Status.FOUND:
        return entry
    stamp = stamp_of(dataset, Path(entry.path), options.get("table", ""))
    if not (stored := reading.stored.get(untouched.get(stamp, ""))):
        return entry
    return _maybe_unchanged(
        entry, replace(stored, code=reading.code, options=options), dataset, reading
    )


def _maybe_unchanged(entry: Entry, new: Source, dataset: Dataset, reading: Reading) -> Entry:
    """Whether the stored source is whole is asked later, of all such at once."""
    decision = _decision(new, dataset, reading, reading.run.choices)
    if decision.action != Action.SKIP:
        return entry
    detail = same_as(entry.location, new, decision.source)
    return replace(entry.become(Status.UNCHANGED, detail), source=decision.source)


def _decision(new: Source, dataset: Dataset, reading: Reading, choices: Choices) -> Decision:
    same_bytes = [*filter(None, [reading.stored.get(new.content_key)])]
    facts = Facts(is_whole=lambda _: True, fits_name=partial(fits_name, dataset))
    return decide(new, same_bytes, facts, choices)


def _without_needless(
    entries: list[Entry], dataset: Dataset, reading: Reading, stock: Stock, must_read: bool
) -> list[Entry]:
    """Settles those that seemed unchanged: each is passed over, or is to be read after all."""
    run = reading.run
    seeming = [
        entry.source for entry in entries if entry.status == Status.UNCHANGED and entry.source
    ]
    to_read: Collection[str] = {source.name for source in seeming}
    if seeming and not must_read:
        with session_if_on(run.settings) as cursor:
            unrestored = {source.name for source in stock.only_in_lake if cursor}
            to_read = unrestored | damage(seeming, run.lake, cursor).keys()

    def settled(entry: Entry) -> Entry:
        if entry.status != Status.UNCHANGED or not entry.source:
            return entry
        if entry.source.name in to_read:
            return entry.become(Status.FOUND)
        return replace(entry, name=entry.source.name)

    return [*map(settled, entries)]


def _parse_all(entries: Sequence[Entry], reading: Reading, may_skip: bool) -> list[Entry]:
    work = partial(parse_source, reading, may_skip)
    jobs = [(entry, work if entry.status == Status.FOUND else None) for entry in entries]
    return work_through(jobs, "Reading", "rows", reading.run)


def parse_source(reading: Reading, may_skip: bool, entry: Entry) -> Entry:
    run, path, given = reading.run, Path(entry.path), entry.options | reading.options
    dataset, table = find_dataset(entry.dataset, run.home), given.get("table", "")
    stamp = stamp_of(dataset, path, table)
    with scratch_folder(run.home) as scratch:
        delivery = open_delivery(dataset, path, options_from(given, run.settings), scratch)
        new = replace(
            identify(dataset, entry, delivery),
            pipeline=run.pipeline,
            code=reading.code,
            options=given,
            stamp=stamp,
        )
        if may_skip and (seen := _maybe_unchanged(entry, new, dataset, reading)) is not entry:
            return seen
        source = _decision(new, dataset, reading, replace(run.choices, reread=True)).source
        delivery = replace(
            delivery,
            options=options_from(given | source.options, run.settings),
            known_columns=reading.known_columns.get(table, {}),
        )
        account = write_parsed(
            dataset.parse, delivery, source.source_id, reading.folder / uuid.uuid4().hex
        )
    if stamp_of(dataset, path, table) != stamp:
        raise Refused("it changed while it was read; load it again when it is complete")
    source = replace(
        source, rows_read=account.read, rows_loaded=account.loaded, rows_rejected=account.rejected
    )
    parsed = entry.holding(source, account.files, dataset.side_tables)
    parsed = replace(parsed, tallies=dict(account.tallies), may_be_cut=may_be_cut(path))
    return parsed.become(Status.PARSED, "; ".join(account.notes))


def _with_agreed_types(entries: list[Entry], table: str, reading: Reading) -> list[Entry]:
    """Reads again each file that has a column which the table, or another file, holds as text."""
    ours = [
        e
        for e in entries
        if e.status == Status.PARSED and e.main_table and e.main_table.name == table
    ]
    agreed = agreed_columns(reading.known_columns[table], ours)
    odd = {id(entry) for entry in ours if needs_other_types(entry, agreed)}
    marked = [entry.become(Status.FOUND) if id(entry) in odd else entry for entry in entries]
    return _parse_all(marked, replace(reading, known_columns={table: agreed}), may_skip=False)


def _one_version_each(entries: list[Entry]) -> list[Entry]:
    """Of two files that are one source the newer counts, or they would take turns in every run."""
    known = [entry for entry in entries if entry.status in (Status.PARSED, Status.UNCHANGED)]
    by_age = sorted(known, key=lambda entry: Path(entry.path).stat().st_mtime_ns)
    newest = {entry.name: entry for entry in by_age}

    def judged(entry: Entry) -> Entry:
        winner = newest.get(entry.name, entry)
        if winner is entry or entry.status not in (Status.PARSED, Status.UNCHANGED):
            return entry
        loser, other = (Path(each.location).name for each in (entry, winner))
        return entry.become(
            Status.SKIPPED, f"{loser} and {other} are one source; the latter counts"
        )

    return [judged(entry) for entry in entries]

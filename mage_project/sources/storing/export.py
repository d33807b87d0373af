"""The exporter: stores the rows that it is given in PostgreSQL, if on, and then in the lake."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path

import pyarrow.parquet as pq
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from mage_project.datasets import Dataset
from mage_project.services.postgres.warehouse import session_if_on, warehouse
from mage_project.sources.code.catalog import find_dataset
from mage_project.sources.entries import Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.prepare import settle_pending
from mage_project.sources.reading.identify import same_as
from mage_project.sources.reading.work_folder import remove_work
from mage_project.sources.rule import Action, Decision, Facts, decide
from mage_project.sources.run import Run
from mage_project.sources.storing.aftermath import tidy_up, with_overlaps
from mage_project.sources.storing.compare import fits_name, share_kept
from mage_project.sources.storing.conform import conform
from mage_project.sources.storing.days import with_days
from mage_project.sources.storing.stock import Stock, damage
from mage_project.sources.workers import Job, work_through
from mage_project.storage.lake.folder import STAGING, checksum_of
from mage_project.storage.lake.reader import read_frames, rows_key
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, DatabaseError
from mage_project.storage.postgres.store import store
from mage_project.storage.sources import Source
from mage_project.storage.tables import REJECTS, Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.locks import locked
from mage_project.utils.scratch import scratch_folder


class LedgerChanged(WayhouseError):
    """Another run stored or removed a source that the decision rested on."""


def export_sources(sources: Sources, run: Run) -> Sources:
    code, started = run.code, datetime.now(UTC)
    checksum = cache(lambda ran: code.checksum(sources.dataset, dict(ran)))
    used_variables = {k: v for k, v in run.reading_options(code).items() if k == "variables"}
    with session_if_on(run.settings) as cursor:
        unrestored = Stock.of(run.lake, cursor).only_in_lake if cursor else []

    def job(number: int, entry: Entry) -> Job:
        if entry.is_example and not entry.has_failed:
            return entry.become(Status.SKIPPED, "it is a generated example, to be shown only"), None
        if entry.status != Status.PARSED or not entry.source:
            return entry, None
        now = started + timedelta(microseconds=number)  # so that the run's order is kept
        source = replace(
            entry.source,
            code=checksum(tuple((step.block, step.code) for step in entry.steps)),
            options=entry.source.options | used_variables,
            read_at=now,
            arrived_at=now,
        )
        return replace(entry, source=source), partial(export_source, run, unrestored)

    jobs = [job(*each) for each in enumerate(sources.entries)]
    # One file may have to widen the table of the user's that another is being copied into.
    threads = (
        1
        if any(entry.source and "table" in entry.source.options for entry in sources.entries)
        else None
    )
    stored = sources.with_entries(work_through(jobs, "Storing", "rows", run, threads))
    if not (run.is_in_notebook or code.has_other_readers):
        remove_work(sources.folder)
    with suppress(DatabaseError), session_if_on(run.settings) as cursor:
        tidy_up(stored, run, cursor)
        stored = with_overlaps(stored, run, cursor)
    return stored


@retry(retry=retry_if_exception_type(LedgerChanged), stop=stop_after_attempt(5), reraise=True)
def export_source(run: Run, unrestored: Sequence[Source], entry: Entry) -> Entry:
    """Can be repeated, as Dask does when a worker dies."""
    assert entry.source
    dataset = find_dataset(entry.dataset, run.home)
    if not all(path.exists() for path in filter(None, (*entry.files.values(), entry.rows_file))):
        raise WayhouseError("its rows are gone; run the blocks from the top")
    with scratch_folder(run.home) as scratch:
        source, files = _finished(entry, entry.source, dataset, scratch / "as parsed")
        with _alone_with_its_like(source, run), session_if_on(run.settings) as cursor:
            if run.pending.has(source.source_id):
                settle_pending(run, cursor)
            related = _related(source, run, cursor, unrestored)
            facts = Facts(
                is_whole=lambda old: _is_whole(old, run, cursor),
                fits_name=partial(fits_name, dataset),
                share_kept=partial(share_kept, files, run.lake),
                latest_wins=dataset.latest_wins and "table" not in source.options,
                may_be_cut=entry.may_be_cut,
            )
            is_repeated = any(old.read_at == source.read_at for old in related)
            choices = replace(run.choices, reread=run.choices.reread and not is_repeated)
            decision = decide(source, related, facts, choices)
            if decision.action != Action.SKIP:
                if decision.source.source_id != source.source_id:
                    source, files = _finished(entry, decision.source, dataset, scratch / "renamed")
                    decision = replace(decision, source=source)
                _carry_out(decision, files, related, dataset, run, cursor)
            return _outcome(entry, decision, dataset, run)


def seal(source: Source, files: Mapping[Table, Path], dataset: Dataset | None) -> Source:
    """Readies a source's folder for the lake: adds the dataset's extra files, and the checksums."""
    path = next(iter(files.values()))
    if dataset and dataset.write_extra_files and "table" not in source.options:
        (staging := path.parent / STAGING).mkdir()
        dataset.write_extra_files(read_frames(path), staging)
    return replace(source, checksums={table: checksum_of(path) for table, path in files.items()})


def _finished(
    entry: Entry, source: Source, dataset: Dataset, folder: Path
) -> tuple[Source, dict[Table, Path]]:
    """The source's files as they are to be stored, and the source with their counts."""
    folder.mkdir()
    files = conform(entry, dataset, source.source_id, folder)
    counts = {table.full_name: pq.read_metadata(path).num_rows for table, path in files.items()}
    loaded, counted = next(iter(counts.values())), next(iter(files.values()))
    source = replace(
        source,
        row_counts=counts,
        rows_loaded=loaded,
        rows_filtered=source.rows_read - source.rows_rejected - loaded,
        rows_key=rows_key(
            source.options.get("table", ""), [p for t, p in files.items() if t != REJECTS]
        ),
    )
    return with_days(source, counted, "" if "table" in source.options else dataset.dated_by), files


@contextmanager
def _alone_with_its_like(source: Source, run: Run) -> Iterator[None]:
    """Sources that may be the same rows, or the same changed file, are judged one after another."""
    names = [f"_rows_{source.rows_key[:2]}"]
    names += [] if source.is_named else [f"_address_{source.address_key[:2]}"]
    with ExitStack() as locks:
        for name in names if run.settings.uses_postgres else ["_alone"]:
            locks.enter_context(locked(run.home, name, "another run that is storing a like source"))
        yield


def _related(
    source: Source, run: Run, cursor: Cursor | None, unrestored: Sequence[Source]
) -> list[Source]:
    """The stored sources that the rule may care about."""
    if not cursor:
        return run.lake.sources()
    in_warehouse = ledger.related_to(cursor, source)
    names = {each.name for each in in_warehouse}
    in_lake = (
        each
        for each in unrestored
        if any(getattr(each, key) == getattr(source, key) for key in ledger.RELATING)
    )
    return in_warehouse + [e for e in in_lake if e.name not in names and run.lake.named(e.name)]


def _is_whole(source: Source, run: Run, cursor: Cursor | None) -> bool:
    is_recorded = not cursor or ledger.find(cursor, source.name) is not None
    return is_recorded and not damage([source], run.lake, cursor)


def _carry_out(
    decision: Decision,
    files: Mapping[Table, Path],
    related: Sequence[Source],
    dataset: Dataset,
    run: Run,
    cursor: Cursor | None,
) -> None:
    outgoing, pending = decision.outgoing, run.pending
    replaced = {old.name: old.source_id for old in outgoing}
    source = seal(replace(decision.source, replaced=replaced), files, dataset)

    def check() -> None:
        assert cursor
        seen = {(each.name, each.read_at) for each in related}
        if {(each.name, each.read_at) for each in ledger.related_to(cursor, source)} - seen:
            raise LedgerChanged("other runs keep changing it; load it again")

    with pending.lock(source.name):
        waiting = pending.add(source, next(iter(files.values())).parent)
        if cursor:
            store(warehouse(run.settings), cursor, source, waiting, outgoing, check)
        else:
            for old in outgoing:
                if old.source_id != source.source_id:
                    run.lake.note_unloaded(old.source_id)
        pending.accept(source.source_id)


def _outcome(entry: Entry, decision: Decision, dataset: Dataset, run: Run) -> Entry:
    assert entry.source
    source = run.lake.named(decision.source.name) or decision.source
    stored = entry.holding(source, run.lake.files(source), dataset.side_tables)
    if decision.action == Action.SKIP and source.read_at != entry.source.read_at:
        return stored.become(Status.UNCHANGED, same_as(entry.location, entry.source, source))
    if decision.action == Action.MEND:
        return stored.become(Status.MENDED, entry.detail)
    others = [f"it takes the place of {name}" for name in source.replaced if name != source.name]
    detail = "; ".join(filter(None, (*others, entry.detail)))
    return stored.become(Status.REPLACED if source.replaced else Status.LOADED, detail)

"""Stores one source as the rule says: in PostgreSQL, if that is on, and then in the lake."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from tenacity import retry, retry_if_exception_type, stop_after_attempt

from mage_project.datasets import Dataset
from mage_project.services.postgres.warehouse import OpenSession, warehouse
from mage_project.sources.code.catalog import find_dataset
from mage_project.sources.entries import Entry, Status
from mage_project.sources.prepare import settle_pending
from mage_project.sources.reading.identify import same_as
from mage_project.sources.rule import Action, Decision, Facts, decide
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import damage
from mage_project.sources.storing.compare import fits_name, share_kept
from mage_project.sources.storing.dry_run import foreseen
from mage_project.sources.storing.finishing import finished, seal
from mage_project.sources.storing.keys import with_key
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.store import store
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.locks import locked
from mage_project.utils.scratch import scratch_folder


class LedgerChanged(WayhouseError):
    """Another run stored or removed a source that the decision rested on."""


@retry(retry=retry_if_exception_type(LedgerChanged), stop=stop_after_attempt(5), reraise=True)
def export_source(
    run: Run, session: OpenSession, unrestored: Sequence[Source], entry: Entry
) -> Entry:
    """Can be repeated, as Dask does when a worker dies."""
    dataset = find_dataset(entry.dataset, run.home)
    if not all(path.exists() for path in filter(None, (*entry.files.values(), entry.rows_file))):
        raise WayhouseError("its rows are gone; run the blocks from the top")
    with scratch_folder(run.home) as scratch:
        entry = with_key(entry, scratch, run)
        assert entry.source
        source, files = finished(entry, entry.source, dataset, scratch / "as parsed")
        with _alone_with_its_like(source, run), session() as cursor:
            if run.pending.has(source.source_id):
                settle_pending(run, cursor)
            related = _related(source, run, cursor, unrestored)
            facts = Facts(
                is_whole=lambda old: _is_whole(old, run, cursor),
                fits_name=partial(fits_name, dataset),
                share_kept=partial(share_kept, files, run.lake),
                latest_wins="key" in source.options
                if "table" in source.options
                else dataset.latest_wins,
                may_be_cut=entry.may_be_cut,
            )
            is_repeated = any(old.read_at == source.read_at for old in related)
            choices = replace(run.choices, reread=run.choices.reread and not is_repeated)
            decision = decide(source, related, facts, choices)
            if run.dry_run:
                return foreseen(entry, decision, files, cursor)
            if decision.action != Action.SKIP:
                if decision.source.source_id != source.source_id:
                    source, files = finished(entry, decision.source, dataset, scratch / "renamed")
                    decision = replace(decision, source=source)
                _carry_out(decision, files, related, dataset, run, cursor)
            return _outcome(entry, decision, dataset, run)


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

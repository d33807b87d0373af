"""The shared exporter's step: parsed sources go into PostgreSQL, if on, and then into the lake."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from mage_project.datasets import find_dataset
from mage_project.services.postgres.warehouse import warehouse_if_on
from mage_project.sources.entries import Entry, Status, from_manifest, to_manifest
from mage_project.sources.run import Run
from mage_project.sources.workers import Job, work_through
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.unloaded import Retired
from mage_project.storage.postgres import ledger, user_tables
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.database import Database, DatabaseError
from mage_project.storage.postgres.parts import drop_abandoned_parts
from mage_project.storage.postgres.store import Stored, store
from mage_project.storage.sources import Source, Version, check_replacement, is_stored_as
from mage_project.storage.tables import Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem
from mage_project.utils.scratch import scratch_folder


def export_sources(manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    database, entries = warehouse_if_on(run.settings), from_manifest(manifest)
    committed = _committed(database, run.lake)
    arriving = {source.source_id: source for source, _ in run.waiting_room.arriving()}
    foresee = _foresight(committed, arriving)
    with scratch_folder(run.settings.home) as begun:

        def job(entry: Entry) -> Job:
            if entry.status != Status.PARSED:
                return entry, None
            if (foreseen := foresee(entry)) == Status.UNCHANGED and entry.source_id not in arriving:
                return entry.become(Status.UNCHANGED, _other_name(entry)), None
            return entry, partial(export_source, database, run, begun, foreseen)

        # One file may have to widen the table of the user's that another is being copied into.
        shares_a_table = any(not find_dataset(entry.dataset).tables for entry in entries)
        threads = 1 if shares_a_table else None
        entries = work_through([*map(job, entries)], "Storing", "rows", run, threads)
    for entry in entries:
        # Only now, so that work which is repeated finds its source and ends the same way.
        if entry.source_id in arriving and entry.status in (Status.REFUSED, Status.UNCHANGED):
            with run.waiting_room.lock(entry.name):
                run.waiting_room.discard(entry.source_id)
    if database:
        with suppress(DatabaseError), database.session() as cursor:
            drop_abandoned_parts(cursor)
    return to_manifest(entries)


def export_source(
    database: Database | None, run: Run, begun: Path, foreseen: Status, entry: Entry
) -> Entry:
    """If an earlier try stored the source before its worker died, the status is as `foreseen`."""
    room, mark = run.waiting_room, begun / str(entry.source_id)
    # With no database to keep them in order, two names for the same bytes could both get in.
    with room.lock(entry.name), nullcontext() if database else room.lock("_alone"):
        is_repeated = mark.exists()
        mark.touch()
        if not (found := room.find(entry.name, entry.source_id)):
            raise WayhouseError("another run has replaced or removed it meanwhile; load it again")
        source, files = found
        check_replacement(source, run.lake.named(source.name), run.force)
        stored = _store(database, source, files, run) if database else _admit(source, run.lake)
        if stored.version.source_id != source.source_id:
            return entry.become(Status.UNCHANGED, f"the same bytes as {stored.version.name}")
        room.accept(source.source_id)
    if stored.is_new:
        status = Status.REPLACED if stored.replaced else Status.LOADED
    else:
        status = foreseen if is_repeated else Status.UNCHANGED
    return entry.become(status, "" if status == Status.UNCHANGED else entry.detail)


def _committed(database: Database | None, lake: Lake) -> Sequence[Version]:
    if not database:
        return lake.sources()
    with database.session() as cursor:
        return ledger.versions(cursor)


def _foresight(
    committed: Sequence[Version], arriving: Mapping[int, Source]
) -> Callable[[Entry], Status]:
    """What storing a source will come to, unless it is refused or another run comes first."""
    source_ids = {version.source_id for version in committed}
    names = {version.name for version in committed}
    contents = {version.content_key for version in committed}

    def foresee(entry: Entry) -> Status:
        if entry.source_id in source_ids:
            return Status.UNCHANGED
        source = arriving.get(entry.source_id)
        replaces = entry.name in names or (source and source.content_key in contents)
        return Status.REPLACED if replaces else Status.LOADED

    return foresee


def _store(database: Database, source: Source, files: Mapping[Table, Path], run: Run) -> Stored:
    if not find_dataset(source.dataset).tables:
        with database.session() as cursor:
            for table, path in files.items():
                user_tables.make_room(cursor, table, filled_columns(pq.read_metadata(path)))
    return store(database, source, files, run.force)


def _admit(source: Source, lake: Lake) -> Stored:
    """PostgreSQL's verdict on a source, from the lake's ledger."""
    twin, namesake = lake.holding(source.content_key), lake.named(source.name)
    if twin and is_stored_as(twin, source.name if source.is_named else None):
        return Stored(twin, is_new=False)
    for outgoing in filter(None, (namesake, twin)):
        Retired(lake.home).add(outgoing.source_id)
    return Stored(source, is_new=True, replaced=namesake or twin)


def _other_name(entry: Entry) -> str:
    file_name = Path(entry.location).name
    is_its_own = entry.name.lower().startswith(plain_stem(file_name))
    return "" if is_its_own or "://" in entry.location else f"{file_name} has the same bytes"

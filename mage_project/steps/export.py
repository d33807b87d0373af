"""The shared exporter's step: parsed sources go into PostgreSQL, and then into the lake."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from mage_project.datasets import find_dataset
from mage_project.services.warehouse import warehouse
from mage_project.steps.manifest import Entry, Status, from_manifest, to_manifest
from mage_project.steps.run import Run
from mage_project.steps.workers import work_through
from mage_project.storage.postgres import ledger, user_tables
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.database import Database, DatabaseError
from mage_project.storage.postgres.parts import drop_abandoned_parts
from mage_project.storage.postgres.store import store
from mage_project.storage.sources import check_replacement
from mage_project.storage.tables import Table
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.files import plain_stem
from mage_project.utils.parallel import THREADS


def export_sources(manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    database = warehouse(run.settings)
    with database.session() as cursor:
        committed = {version.source_id for version in ledger.versions(cursor)}
    settled = committed - {source.source_id for source, _ in run.waiting_room.arriving()}
    entries = [
        entry.become(Status.UNCHANGED, _other_name(entry))
        if entry.status == Status.PARSED and entry.source_id in settled
        else entry
        for entry in from_manifest(manifest)
    ]
    work = partial(export_source, database, run)
    jobs = [(entry, work if entry.status == Status.PARSED else None) for entry in entries]
    # One file may have to widen the table of the user's that another is being copied into.
    shares_a_table = any(not find_dataset(entry.dataset).tables for entry in entries)
    entries = work_through(jobs, "Storing", "rows", run, threads=1 if shares_a_table else THREADS)
    with suppress(DatabaseError), database.session() as cursor:
        drop_abandoned_parts(cursor)
    return to_manifest(entries)


def export_source(database: Database, run: Run, entry: Entry) -> Entry:
    room = run.waiting_room
    with room.lock(entry.name):
        if not (found := room.find(entry.name, entry.source_id)):
            raise WayhouseError("another run has replaced or removed it meanwhile; load it again")
        source, files = found
        try:
            check_replacement(source, run.lake.named(source.name), run.force)
            if not find_dataset(source.dataset).tables:
                _make_room(database, files)
            stored = store(database, source, files, run.force)
        except Refused:
            room.discard(source.source_id)
            raise
        if stored.version.source_id != source.source_id:
            room.discard(source.source_id)
            return entry.become(Status.UNCHANGED, f"the same bytes as {stored.version.name}")
        room.accept(source.source_id)
    if not stored.is_new:
        return entry.become(Status.UNCHANGED)
    return entry.become(Status.REPLACED if stored.replaced else Status.LOADED, entry.detail)


def _make_room(database: Database, files: Mapping[Table, Path]) -> None:
    with database.session() as cursor:
        for table, path in files.items():
            with pq.ParquetFile(path) as file:
                user_tables.make_room(cursor, table, filled_columns(file))


def _other_name(entry: Entry) -> str:
    file_name = Path(entry.location).name
    is_its_own = entry.name.lower().startswith(plain_stem(file_name))
    return "" if is_its_own or "://" in entry.location else f"{file_name} has the same bytes"

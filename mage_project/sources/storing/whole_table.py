"""Makes a run's files the whole of a user's table: all of them, in one step, or none."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq

from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.code.catalog import find_dataset
from mage_project.sources.entries import Entry, Status
from mage_project.sources.reading.own_tables import merged
from mage_project.sources.rule import Action, Decision
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock
from mage_project.sources.storing.dry_run import foreseen
from mage_project.sources.storing.finishing import finished, seal
from mage_project.sources.storing.keys import with_key
from mage_project.sources.workers import attempt
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.store import replace_table
from mage_project.storage.sources import Source
from mage_project.storage.tables import Column, Table
from mage_project.utils.console import say
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.scratch import scratch_folder
from mage_project.utils.text import some_of

Finished = tuple[Source, Mapping[Table, Path]]


def replace_whole_table(entries: list[Entry], run: Run) -> list[Entry]:
    with scratch_folder(run.home) as scratch:
        incoming: dict[str, Finished] = {}

        def finish(entry: Entry) -> Entry:
            entry = with_key(entry, scratch, run)
            assert entry.source
            if same := incoming.get(entry.source.content_key):
                return entry.become(Status.SKIPPED, f"it has the same bytes as {same[0].name}")
            dataset, folder = find_dataset(entry.dataset, run.home), scratch / str(len(incoming))
            source, files = finished(entry, entry.source, dataset, folder)
            incoming[source.content_key] = seal(source, files, dataset), files
            return foreseen(entry, Decision(Action.ADD, source), files, None)

        def stopped(entry: Entry) -> Entry:
            reason = f"raw.{run.options.table} stays as it was, since another file failed"
            return entry.become(Status.SKIPPED, reason) if entry.status == Status.LOADED else entry

        entries = [attempt(finish, e) if e.status == Status.PARSED else e for e in entries]
        if any(entry.has_failed for entry in entries) or not incoming:
            return [*map(stopped, entries)]
        _swap([*incoming.values()], run)
    return [_as_stored(entry, run) for entry in entries]


def _swap(incoming: Sequence[Finished], run: Run) -> None:
    name, pending = run.options.table, run.pending
    names = {source.name for source, _ in incoming}
    with ExitStack() as held:
        for each in sorted(names):
            held.enter_context(pending.lock(each))
        cursor = held.enter_context(session_if_on(run.settings))
        stored = (s for s in Stock.of(run.lake, cursor).sources if s.options.get("table") == name)
        leaving = {source.name: source.source_id for source in stored if source.name not in names}
        if not run.dry_run:
            sources = [replace(source, replaced=leaving) for source, _ in incoming]
            table = _holding_all(name, [files for _, files in incoming])
            folders = (next(iter(files.values())).parent for _, files in incoming)
            waiting = [
                (s, pending.add(s, folder)) for s, folder in zip(sources, folders, strict=True)
            ]
            try:
                if cursor:
                    replace_table(cursor, table, waiting)
            except Refused as cause:
                for source in sources:
                    pending.discard(source.source_id)
                raise WayhouseError(f"raw.{name} stays as it was: {cause}.") from None
            for source_id in () if cursor else leaving.values():
                run.lake.note_unloaded(source_id)
            for source in sources:
                pending.accept(source.source_id)
    if leaving:
        say(f"raw.{name} {'would give' if run.dry_run else 'gives'} up {some_of(leaving)}.")


def _holding_all(name: str, folders: Sequence[Mapping[Table, Path]]) -> Table:
    """The table with every file's columns, each of the type that holds the values of all."""
    files = [
        (table, path) for each in folders for table, path in each.items() if table.name == name
    ]
    types = {column.name: column.type for table, _ in files for column in table.columns}
    filled = ((table, filled_columns(pq.read_metadata(path))) for table, path in files)
    types |= merged({c.name: c.type for c in t.columns if c.name in names} for t, names in filled)
    is_partitioned = any(table.is_partitioned for table, _ in files)
    return Table(
        name, "", tuple(Column(*each) for each in types.items()), is_partitioned=is_partitioned
    )


def _as_stored(entry: Entry, run: Run) -> Entry:
    source = (
        run.lake.named(entry.name) if entry.status == Status.LOADED and not run.dry_run else None
    )
    return entry.holding(source, run.lake.files(source), ()) if source else entry

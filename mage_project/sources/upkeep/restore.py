"""Brings the warehouse and the lake level, and mends a source from the side that has it whole."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pyarrow.parquet as pq

from mage_project.services.postgres.warehouse import warehouse
from mage_project.sources.code.catalog import all_datasets, declared_tables
from mage_project.sources.entries import Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock
from mage_project.sources.storing.finishing import seal
from mage_project.sources.upkeep.unload import remove_from_warehouse
from mage_project.sources.workers import Job, work_through
from mage_project.storage.column_types import common_type
from mage_project.storage.drift import behind, is_same
from mage_project.storage.lake.folder import file_in
from mage_project.storage.lake.writer import RowWriter
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.database import Cursor, transaction
from mage_project.storage.postgres.rows import stored_rows, stored_table
from mage_project.storage.postgres.store import store
from mage_project.storage.postgres.tables.columns import fit_table
from mage_project.storage.postgres.tables.keyed_views import refresh_keyed_view
from mage_project.storage.sources import Source
from mage_project.storage.tables import REJECTS, Column, Table
from mage_project.utils.console import say
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.scratch import scratch_folder

_LOAD_AGAIN = "load its file again, or unload it"


def restore_sources(run: Run) -> Sources:
    prepare_storage(run)
    with warehouse(run.settings).session() as cursor:
        stock = _without_unloaded(run, cursor)
        assert stock.warehouse
        with transaction(cursor):
            short = ledger.damage(cursor, stock.warehouse.sources.values())
        to_warehouse = behind(stock.warehouse, stock.lake).to_take
        to_lake = behind(stock.lake, stock.warehouse).to_take
        for name, source in stock.warehouse.sources.items():
            if (in_lake := stock.lake.sources.get(name)) and is_same(source, in_lake):
                if name in short:
                    to_warehouse.append(in_lake)
                elif run.lake.damage(in_lake):
                    to_lake.append(replace(source, stamp=in_lake.stamp))
        changes_tables = _make_tables(to_warehouse, run, cursor)
        with transaction(cursor):
            tables = {table for source in to_warehouse for table in source.row_counts}
            with_rows = {each for table in tables for each in ledger.count_rows(cursor, table)}
    jobs: list[Job] = [
        *((_entry(s), partial(_to_warehouse, run, s.source_id in with_rows)) for s in to_warehouse),
        *((_entry(source), partial(_to_lake, run)) for source in to_lake),
    ]
    entries = work_through(jobs, "Restoring", "rows", run, 1 if changes_tables else None)
    with warehouse(run.settings).session() as cursor:
        for table in {
            source.options["table"] for source in to_warehouse if "key" in source.options
        }:
            refresh_keyed_view(cursor, table)
    for name in sorted(run.lake.without_records() - {entry.name for entry in entries}):
        lost = Entry(name=name, dataset="", location="")
        entries.append(
            lost.become(Status.FAILED, f"its record in the lake is damaged; {_LOAD_AGAIN}")
        )
    return Sources("", tuple(entries))


def _without_unloaded(run: Run, cursor: Cursor) -> Stock:
    """Each side drops what the other has unloaded. What has a successor goes when that comes."""
    stock = Stock.of(run.lake, cursor)
    assert stock.warehouse
    in_warehouse, in_lake = behind(stock.warehouse, stock.lake), behind(stock.lake, stock.warehouse)
    successors = {source.name for source in (*in_warehouse.to_take, *in_lake.to_take)}
    for source in (each for each in in_warehouse.to_drop if each.name not in successors):
        with run.pending.lock(source.name):
            remove_from_warehouse(cursor, source)
        say(f"Removed {source.name}, which left the lake while PostgreSQL was off.")
    for source in (each for each in in_lake.to_drop if each.name not in successors):
        with run.pending.lock(source.name):
            if run.lake.named(source.name) == source:
                run.pending.end_leaving(source.source_id, source.name, is_gone=True)
        say(f"Removed {source.name} from the lake: another home has unloaded or replaced it.")
    return Stock.of(run.lake, cursor)


def _make_tables(sources: Sequence[Source], run: Run, cursor: Cursor) -> bool:
    """Gives each table the columns that hold all its sources, whichever comes first.

    Returns whether any table has columns that no dataset declares.
    """
    declared = {t.name: {c.name for c in t.columns} for t in (*declared_tables(run.home), REJECTS)}
    tables: dict[str, Table] = {}
    types: dict[str, dict[str, str]] = defaultdict(dict)
    for source in sources:
        for table, path in run.lake.files(source).items():
            own = [c for c in table.columns if c.name not in declared.get(table.name, ())]
            if own and not run.lake.damage(source):
                if table.is_partitioned or table.name not in tables:
                    tables[table.name] = table
                known, filled = types[table.name], filled_columns(pq.read_metadata(path))
                for column in own:
                    held = known.setdefault(column.name, "")
                    if column.name in filled:
                        known[column.name] = common_type(held or column.type, column.type)
    for name, table in tables.items():
        columns = tuple(Column(column, type_ or "text") for column, type_ in types[name].items())
        with suppress(Refused):  # each of its sources will say so
            fit_table(cursor, replace(table, columns=columns), filled=())
    return bool(tables)


def _to_warehouse(run: Run, has_rows_there: bool, entry: Entry) -> Entry:
    source = entry.source
    assert source
    database = warehouse(run.settings)
    with run.pending.lock(source.name), database.session() as cursor:
        if run.lake.named(source.name) != source:
            return entry.become(Status.SKIPPED, "another run has just replaced or removed it")
        if problem := run.lake.damage(source):
            raise WayhouseError(f"{problem}, and the warehouse has no whole copy; {_LOAD_AGAIN}")
        held = [
            old
            for old in ledger.related_to(cursor, source)
            if old.name == source.name or old.content_key == source.content_key
        ]
        # Rows can outlive their line in the ledger.
        outgoing = held or [source] * has_rows_there
        store(database, cursor, source, run.lake.files(source), outgoing)
    is_mended = any(is_same(old, source) for old in outgoing)
    return entry.become(Status.MENDED if is_mended else Status.REPLACED if held else Status.LOADED)


def _to_lake(run: Run, entry: Entry) -> Entry:
    source = entry.source
    assert source
    declared = {table.full_name: table for table in (*declared_tables(run.home), REJECTS)}
    dataset = {each.name: each for each in all_datasets(run.home)}.get(source.dataset)
    names = sorted(source.row_counts, key=lambda n: [*declared].index(n) if n in declared else -1)
    with (
        run.pending.lock(source.name),
        warehouse(run.settings).session() as cursor,
        scratch_folder(run.home) as scratch,
    ):
        (folder := scratch / "source").mkdir()
        files = {}
        with transaction(cursor):
            if problem := ledger.damage(cursor, [source]).get(source.name):
                raise WayhouseError(f"{problem}, and the lake has no whole copy; {_LOAD_AGAIN}")
            for name in names:
                table = stored_table(cursor, name, declared.get(name))
                files[table] = file_in(folder, table)
                with RowWriter(files[table], table.arrow_schema, source.source_id) as writer:
                    for frame in stored_rows(cursor, table, source.source_id):
                        writer.add(frame)
        others = (each for each in run.lake.sources() if each.content_key == source.content_key)
        replaced = {each.name: each.source_id for each in others}
        run.pending.add(seal(replace(source, replaced=replaced), files, dataset), folder)
        run.pending.accept(source.source_id)
    return entry.become(Status.MENDED, "the lake has it from the warehouse")


def _entry(source: Source) -> Entry:
    entry = Entry(name=source.name, dataset=source.dataset, location=source.location, source=source)
    return entry.become(Status.PARSED)

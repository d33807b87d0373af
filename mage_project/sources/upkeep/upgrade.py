"""Migrates what an earlier release stored, on first use. Quick to import and to ask."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from mage_project.services.postgres.warehouse import warehouse_if_on
from mage_project.settings import Settings
from mage_project.storage.format import STORAGE_FORMAT
from mage_project.storage.lake.folder import Lake
from mage_project.storage.postgres.database import (
    Cursor,
    Database,
    needs_migration,
    storage_format,
    transaction,
)
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table


def upgrade_storage(settings: Settings, cursor: Cursor | None) -> None:
    """`cursor` is on the warehouse, if that is on."""
    lake = Lake(settings.home)
    if _is_old(lake) | bool(cursor and needs_migration(cursor)):
        _migrate(lake, warehouse_if_on(settings), cursor)


def _is_old(lake: Lake) -> bool:
    return (lake.storage_format() or STORAGE_FORMAT) < STORAGE_FORMAT


def _migrate(lake: Lake, database: Database | None, cursor: Cursor | None) -> None:
    from mage_project.sources.code.catalog import declared_tables
    from mage_project.storage.lake.pending import Pending
    from mage_project.storage.migration.lake import migrate_lake
    from mage_project.storage.migration.warehouse import migrate_warehouse
    from mage_project.storage.postgres.locks import lock_until_commit
    from mage_project.utils.console import say
    from mage_project.utils.locks import locked

    other = "another run that is upgrading the storage"
    with locked(lake.home, "_upgrade", other), ExitStack() as held:
        if _is_old(lake):
            say(f"Upgrading the lake to storage format {STORAGE_FORMAT} ...")
            loaded_at = {}
            if cursor and storage_format(cursor):
                cursor.execute("SELECT source_id, loaded_at FROM meta.sources")
                loaded_at = dict(cursor.fetchall())
            migrate_lake(lake, loaded_at, partial(_with_what_its_rows_tell, lake.home))
        if database and cursor:
            lock = held.enter_context(database.session())
            held.enter_context(transaction(lock))
            lock_until_commit(lock, "_upgrade", other)
            if needs_migration(cursor):
                say(f"Upgrading the warehouse to storage format {STORAGE_FORMAT} ...")
                known = [*Pending(lake).arriving(), *lake.sources()]
                migrate_warehouse(
                    cursor, declared_tables(lake.home), {s.source_id: s for s in known}
                )


def _with_what_its_rows_tell(home: Path, source: Source, files: Mapping[Table, Path]) -> Source:
    """Format 1 kept neither a source's days nor the options that `reload` will need."""
    from mage_project.sources.code.catalog import all_datasets
    from mage_project.sources.stored.days import with_days
    from mage_project.storage.lake.reader import read_frames

    table, options = source.raw_tables[0].removeprefix("raw."), {}
    path = next((path for each, path in files.items() if each.name == table), None)
    if source.dataset == "table":
        options = {"table": table}
    elif source.dataset == "taxi" and not source.is_named:
        options = {"service": table.removesuffix("_trips")}
    elif table == "air_readings" and not source.is_named and path:
        options = {"station": str(next(read_frames(path, ["station_id"]))[0, 0])}
    dated_by = {dataset.name: dataset.dated_by for dataset in all_datasets(home)}
    return with_days(replace(source, options=options), path, dated_by.get(source.dataset, ""))

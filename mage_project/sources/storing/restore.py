"""Fills a new or lost warehouse from the lake, or one that was off while the lake changed."""

from dataclasses import replace

import pandas as pd

from mage_project.services.postgres.warehouse import warehouse
from mage_project.sources.entries import Entry, to_manifest
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.storing.export import export_sources
from mage_project.sources.storing.unload import remove_from_postgres
from mage_project.storage.lake.unloaded import Retired
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor
from mage_project.utils.console import say


def restore_sources(run: Run) -> pd.DataFrame:
    """Leaves alone any version that PostgreSQL has, unless the lake gave it up while it was off."""
    database, retired = warehouse(run.settings), Retired(run.settings.home)
    prepare_storage(run)
    given_up = retired.source_ids()
    with database.session() as cursor:
        _remove_unloaded(cursor, given_up, run)
        current = {each.name for each in ledger.versions(cursor) if each.source_id not in given_up}
    entries = (
        Entry(name=source.name, dataset=source.dataset, location=source.location).parsed_as(source)
        for source in run.lake.sources()
        if source.name not in current
    )
    # The half rule was applied when the lake took them.
    manifest = export_sources(to_manifest(entries), replace(run, force=True))
    with database.session() as cursor:
        stored = {version.source_id for version in ledger.versions(cursor)}
    for source_id in given_up - (stored - {source.source_id for source in run.lake.sources()}):
        retired.forget(source_id)
    return manifest


def _remove_unloaded(cursor: Cursor, given_up: set[int], run: Run) -> None:
    """A version with a successor of its name stays until that takes its place, in one step."""
    for version in (each for each in ledger.versions(cursor) if each.source_id in given_up):
        with run.waiting_room.lock(version.name):
            twin = run.lake.holding(version.content_key)
            is_renamed = twin is not None and twin.name != version.name
            if is_renamed or not run.lake.named(version.name):
                remove_from_postgres(cursor, version)
                say(f"Removed {version.name}, which left the lake while PostgreSQL was off.")

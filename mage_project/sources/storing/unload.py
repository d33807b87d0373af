"""Removes one source from PostgreSQL, the lake and the bucket."""

from contextlib import nullcontext
from pathlib import Path

from mage_project.datasets import find_dataset
from mage_project.services.postgres.warehouse import warehouse_if_on
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.storing.mirror import delete_unloaded, note_unloading, noted_versions
from mage_project.storage.gcs.layout import BucketError
from mage_project.storage.lake.unloaded import Retired
from mage_project.storage.postgres import ledger, store, user_tables
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.sources import Version
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem


class StillInBucket(WayhouseError):
    def __init__(self, removed: Version, cause: BucketError) -> None:
        super().__init__(
            f"{removed.name} is removed here, but stays in Google Cloud Storage until the next "
            f"load or unload: {cause}."
        )
        self.removed = removed


def unload_source(given_name: str, run: Run) -> Version:
    """Can be repeated for a source that is left only in the bucket."""
    prepare_storage(run)
    database = warehouse_if_on(run.settings)
    noted = noted_versions(run)
    with database.session() if database else nullcontext() as cursor:
        locations = {source.name: source.location for source in run.lake.sources()}
        locations |= ledger.locations(cursor) if cursor else {}
        name = _resolve(given_name, {name: name for name in noted} | locations)
        known = run.lake.named(name) or (cursor and ledger.named(cursor, name)) or noted.get(name)
        if known:
            note_unloading(known, run)
        if not (removed := _remove(name, cursor, run) or noted.get(name)):
            raise WayhouseError(f"Another run has just unloaded {name}.")
    try:
        delete_unloaded(run)
    except BucketError as cause:
        raise StillInBucket(removed, cause) from None
    return removed


def remove_from_postgres(cursor: Cursor, version: Version) -> None:
    tables = store.remove(cursor, version)
    if not find_dataset(version.dataset).tables:
        for table in (table for table in tables if table.startswith("raw.")):
            user_tables.drop_if_unused(cursor, table.removeprefix("raw."))


def _remove(name: str, cursor: Cursor | None, run: Run) -> Version | None:
    room = run.waiting_room
    with room.lock(name):
        source, version = run.lake.named(name), ledger.named(cursor, name) if cursor else None
        if source:
            room.begin_leaving(source)
        if cursor and version:
            remove_from_postgres(cursor, version)
        if source and not cursor:
            Retired(run.settings.home).add(source.source_id)
        if source:
            room.end_leaving(source, is_gone=True)
    return version or source


def _resolve(given: str, locations: dict[str, str]) -> str:
    """A source goes by its name or, if that is clear, by its file's."""
    if given in locations:
        return given
    stem = plain_stem(Path(given).name)
    matches = [
        name
        for name, location in locations.items()
        if stem in (name.lower(), plain_stem(Path(location).name))
    ]
    if not matches:
        raise WayhouseError(f"No source is called {given}; `wayhouse status` lists them.")
    if len(matches) > 1:
        raise WayhouseError(f"{given} could be any of {', '.join(sorted(matches))}; name one.")
    return matches[0]

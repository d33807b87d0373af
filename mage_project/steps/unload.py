"""Removes one source from PostgreSQL and from the lake."""

from pathlib import Path

from mage_project.datasets import find_dataset
from mage_project.services.warehouse import warehouse
from mage_project.steps.prepare import prepare_storage
from mage_project.steps.run import Run
from mage_project.storage.postgres import ledger, store, user_tables
from mage_project.storage.sources import Version
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem


def unload_source(given_name: str, run: Run) -> Version:
    prepare_storage(run)
    room = run.waiting_room
    with warehouse(run.settings).session() as cursor:
        in_lake = {source.name: source.location for source in run.lake.sources()}
        name = _resolve(given_name, in_lake | ledger.locations(cursor))
        with room.lock(name):
            source, version = run.lake.named(name), ledger.named(cursor, name)
            if source:
                room.begin_leaving(source)
            tables = store.remove(cursor, version) if version else []
            if source:
                room.end_leaving(source, is_gone=True)
        if not (removed := version or source):
            raise WayhouseError(f"Another run has just unloaded {name}.")
        if not find_dataset(removed.dataset).tables:
            for table in (table for table in tables if table.startswith("raw.")):
                user_tables.drop_if_unused(cursor, table.removeprefix("raw."))
    return removed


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

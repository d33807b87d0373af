"""Removes sources from PostgreSQL, the lake and the bucket."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.code.catalog import declared_tables
from mage_project.sources.finding.inbox_notes import note_unloaded
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock
from mage_project.sources.storing.bucket import delete_unloaded, note_unloading, noted_versions
from mage_project.storage.gcs.layout import BucketError
from mage_project.storage.postgres import ledger, store
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.columns import drop_if_unused
from mage_project.storage.sources import Source
from mage_project.utils.console import say
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem
from mage_project.utils.text import some_of


def choose(
    names: Sequence[str], dataset: str | None, table: str | None, run: Run
) -> tuple[list[Source], list[str]]:
    """The sources that the user means, and the tables of their own that are to go."""
    stored, own = _unloadable(run), _own_tables(run)
    chosen = [source for source in stored if dataset and source.dataset == dataset]
    if dataset and not chosen:
        raise WayhouseError(f"No source is of the dataset {dataset}.")
    tables = []
    if table:
        tables.append(name := table.removeprefix("raw."))
        if (
            not (of_table := [s for s in stored if s.options.get("table") == name])
            and name not in own
        ):
            raise WayhouseError(f"raw.{name} is not a table that `wayhouse load --table` made.")
        chosen += of_table
    for given in names:
        chosen += (found := matching(given, stored))
        if not found and (name := given.removeprefix("raw.")) in own:
            tables.append(name)
        elif not found:
            raise WayhouseError(f"No source is called {given}; `wayhouse status` lists them.")
    return list({source.name: source for source in chosen}.values()), tables


def _unloadable(run: Run) -> list[Source]:
    """The stored sources, and those of which only something in the lake or the bucket is left."""
    prepare_storage(run)
    left = {name: Source(**vars(version)) for name, version in noted_versions(run).items()}
    for name in run.lake.without_records():
        left.setdefault(
            name, Source(source_id=0, dataset="", name=name, is_named=False, content_key="")
        )
    with session_if_on(run.settings) as cursor:
        stock = Stock.of(run.lake, cursor)
    return [
        *(left | dict(stock.lake.sources) | {each.name: each for each in stock.sources}).values()
    ]


def matching(given: str, sources: list[Source]) -> list[Source]:
    """By a source's name or a pattern for it or, if that is clear, by its file's name."""
    if named := [each for each in sources if each.name == given or fnmatchcase(each.name, given)]:
        return named
    stem = plain_stem(Path(given).name)
    matches = [s for s in sources if stem in (s.name.lower(), plain_stem(Path(s.location).name))]
    if len(matches) > 1:
        names = ", ".join(sorted(each.name for each in matches))
        raise WayhouseError(f"{given} could be any of {names}; name one.")
    return matches


def unload_sources(sources: list[Source], run: Run) -> None:
    """Can be repeated for a source that is left only in the bucket."""
    with session_if_on(run.settings) as cursor:
        for source in sources:
            note_unloading(source, run)
            note_unloaded(source, run)
            _remove(source, cursor, run)
    try:
        delete_unloaded(run)
    except BucketError as cause:
        raise WayhouseError(
            f"{some_of([source.name for source in sources])} is removed here, but stays in Google "
            f"Cloud Storage until the next load or unload: {cause}."
        ) from None


def _own_tables(run: Run) -> set[str]:
    """The names of the user's tables that Wayhouse made."""
    with session_if_on(run.settings) as cursor:
        made = marks.our_raw_tables(cursor) if cursor else {}
    return made.keys() - {table.name for table in declared_tables(run.home)}


def drop_own_table(name: str, run: Run) -> None:
    with session_if_on(run.settings) as cursor:
        if cursor and (obstacle := drop_if_unused(cursor, name)):
            raise WayhouseError(f"raw.{name} stays: {obstacle}.")


def remove_from_warehouse(cursor: Cursor, source: Source) -> None:
    """A table of the user's goes with its last source."""
    store.remove(cursor, source)
    table = source.options.get("table")
    is_last = table and not ledger.is_in_use(cursor, f"raw.{table}")
    if table and is_last and (obstacle := drop_if_unused(cursor, table)):
        say(f"raw.{table} stays until you unload it by name: {obstacle}.", style="yellow")


def _remove(source: Source, cursor: Cursor | None, run: Run) -> None:
    """Whatever version of it each side has by now."""
    name, pending = source.name, run.pending
    with pending.lock(name):
        in_lake = run.lake.named(name) or source
        pending.begin_leaving(in_lake.source_id, name)
        if cursor:
            remove_from_warehouse(cursor, ledger.find(cursor, name) or in_lake)
        else:
            run.lake.note_unloaded(in_lake.source_id)
        pending.end_leaving(in_lake.source_id, name, is_gone=True)

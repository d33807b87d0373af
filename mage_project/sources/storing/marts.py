"""Brings the marts up to date with the stored sources."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from mage_project.services.dbt.runner import Dbt, Outcome
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.sources.code.catalog import all_datasets
from mage_project.sources.handover import Sources
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.report import raise_failures
from mage_project.sources.run import Run
from mage_project.storage.postgres import builds
from mage_project.storage.postgres.database import one_value, transaction
from mage_project.storage.postgres.locks import lock_dataset
from mage_project.utils.console import progress, say
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import count_of

_READ_BY = {"pneuma": "places", "zones": "taxi"}
"""The dataset whose stored marts change with another's sources."""


def finish_run(sources: Sources, run: Run) -> None:
    """Builds on what was stored, and then fails for whatever was not."""
    with failing_for(sources):
        if run.build and not run.dry_run and not all(entry.has_failed for entry in sources.entries):
            _refresh(run.settings, [sources.dataset])


@contextmanager
def failing_for(sources: Sources) -> Iterator[None]:
    """Raises for the sources' failures at the end, and does not let a broken build hide them."""
    try:
        yield
    except WayhouseError as broken_build:
        try:
            raise_failures(sources)
        except WayhouseError as failures:
            raise WayhouseError(f"{failures}\n{broken_build}") from None
        raise
    raise_failures(sources)


def refresh_marts(settings: Settings, datasets: Iterable[str] | None = None) -> None:
    """Builds and tests what has changed, for these datasets or all. Else dbt is not started."""
    prepare_storage(Run(settings))
    _refresh(settings, datasets)


def build_all_marts(settings: Settings, from_scratch: bool = False) -> None:
    """Runs every model, and every test on all rows."""
    dbt = Dbt(settings, warehouse(settings))
    prepare_storage(Run(settings))
    with _holding_still(dbt):
        options = ["--full-refresh"] if from_scratch else []
        _build(dbt, _with_models(dbt, None), options, tests="all")


def _refresh(settings: Settings, datasets: Iterable[str] | None) -> None:
    if not settings.uses_postgres:
        return
    dbt = Dbt(settings, warehouse(settings))
    if stale := _stale(dbt, _with_models(dbt, datasets)):
        with _holding_still(dbt):
            if stale := _stale(dbt, stale):  # another run may have come first
                stale = _with_readers(dbt, stale)
                _build(dbt, stale, _after_a_load(dbt, stale), tests="new")


def _with_models(dbt: Dbt, datasets: Iterable[str] | None) -> list[str]:
    known = {dataset.name for dataset in all_datasets(dbt.settings.home)}
    names = known if datasets is None else known & set(datasets)
    return sorted(name for name in names if dbt.has_models(name) or dbt.other_models(known))


def _stale(dbt: Dbt, datasets: list[str]) -> list[str]:
    if not datasets:
        return []
    project = dbt.checksum()
    with dbt.database.session() as cursor:
        return [dataset for dataset in datasets if not builds.is_current(cursor, dataset, project)]


def _with_readers(dbt: Dbt, datasets: list[str]) -> list[str]:
    """A reader that has no sources has nothing to bring up to date."""
    readers = _with_models(dbt, [_READ_BY[name] for name in datasets if name in _READ_BY])
    query = "SELECT 1 FROM meta.sources WHERE dataset = %s LIMIT 1"
    with dbt.database.session() as cursor:
        return sorted({*datasets, *(name for name in readers if one_value(cursor, query, name))})


@contextmanager
def _holding_still(dbt: Dbt) -> Iterator[None]:
    """Locks every dataset, since a model may read several, and so makes builds take turns.

    All take the locks in one order, and a load takes only one, so they cannot deadlock.
    """
    with dbt.database.session() as cursor, transaction(cursor):
        for name in _with_models(dbt, None):
            lock_dataset(cursor, name)
        with progress("Building the marts", None):
            yield


def _after_a_load(dbt: Dbt, datasets: list[str]) -> list[str]:
    """The models in a dataset's folder or with its tag, those of no dataset, and all they read."""
    known = {dataset.name for dataset in all_datasets(dbt.settings.home)}
    selectors = [f"+{by}{name}" for name in datasets for by in ("wayhouse.", "tag:")]
    selectors += [f"+path:{path}" for path in dbt.other_models(known)]
    slow_tests = ["tag:thorough", "resource_type:unit_test"]
    return ["--select", *selectors, "wayhouse.loads", "--exclude", *slow_tests]


def _build(dbt: Dbt, datasets: list[str], options: list[str], tests: str) -> None:
    project = dbt.checksum()
    with dbt.database.session() as cursor:
        builds.forget(cursor, datasets)
    outcomes = dbt.run(["build", "--no-write-json", *options], {"WAYHOUSE_TESTS": tests})
    with dbt.database.session() as cursor:
        for dataset in datasets:
            builds.record(cursor, dataset, project)
    say(f"Marts of {', '.join(datasets)}: {_tally(outcomes)}.")


def _tally(outcomes: Sequence[Outcome]) -> str:
    models = sum(outcome.kind == "model" for outcome in outcomes)
    tests = sum(outcome.status == "pass" for outcome in outcomes)
    return f"{count_of(models, 'model')} up to date, {count_of(tests, 'test')} passed"

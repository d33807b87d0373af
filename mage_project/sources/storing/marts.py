"""Brings the marts up to date with the stored sources."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

import pandas as pd

from mage_project.datasets import all_datasets, declared_tables
from mage_project.services.dbt.runner import Dbt, Outcome
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.sources.entries import from_manifest
from mage_project.sources.report import raise_failures
from mage_project.sources.run import Run
from mage_project.storage.postgres import builds
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.locks import locked
from mage_project.storage.postgres.schema import prepare_warehouse
from mage_project.utils.console import count_of, progress, say
from mage_project.utils.errors import WayhouseError


def finish_run(manifest: pd.DataFrame, run: Run) -> None:
    """Builds on what was stored, and then fails for whatever was not."""
    stored = {entry.dataset for entry in from_manifest(manifest) if not entry.has_failed}
    with failing_for(manifest):
        if run.build and stored:
            refresh_marts(run.settings, stored)


@contextmanager
def failing_for(manifest: pd.DataFrame) -> Iterator[None]:
    """Raises for the manifest's failures at the end, and does not let a broken build hide them."""
    try:
        yield
    except WayhouseError as broken_build:
        try:
            raise_failures(manifest)
        except WayhouseError as failures:
            raise WayhouseError(f"{failures}\n{broken_build}") from None
        raise
    raise_failures(manifest)


def refresh_marts(settings: Settings, datasets: Iterable[str] | None = None) -> None:
    """Builds and tests what has changed, for these datasets or all. If nothing has, dbt rests."""
    if not settings.uses_postgres:
        return
    dbt = Dbt(settings, warehouse(settings))
    with dbt.database.session() as cursor:
        if not (stale := _stale(dbt, cursor, _with_models(dbt, datasets))):
            return
        with _one_state(dbt, cursor):
            if stale := _stale(dbt, cursor, stale):  # another run may have come first
                _build(dbt, cursor, stale, _after_a_load(stale), tests="new")


def build_all_marts(settings: Settings, from_scratch: bool = False) -> None:
    """Runs every model, and every test on all rows."""
    dbt = Dbt(settings, warehouse(settings))
    datasets = _with_models(dbt, None)
    with dbt.database.session() as cursor, _one_state(dbt, cursor):
        _build(dbt, cursor, datasets, ["--full-refresh"] if from_scratch else [], tests="all")


def _with_models(dbt: Dbt, datasets: Iterable[str] | None) -> list[str]:
    names = [dataset.name for dataset in all_datasets()] if datasets is None else datasets
    return sorted(filter(dbt.has_models, set(names)))


def _stale(dbt: Dbt, cursor: Cursor, datasets: list[str]) -> list[str]:
    project = dbt.checksum()
    return [dataset for dataset in datasets if not builds.is_current(cursor, dataset, project)]


@contextmanager
def _one_state(dbt: Dbt, cursor: Cursor) -> Iterator[None]:
    """Holds every dataset still, since a model may read several, and so makes builds take turns.

    All take the locks in one order, and a load takes only one, so they cannot deadlock.
    """
    prepare_warehouse(cursor, declared_tables())
    with progress("Building the marts", None), ExitStack() as locks:
        for name in _with_models(dbt, None):
            locks.enter_context(locked(cursor, name))
        yield


def _after_a_load(datasets: list[str]) -> list[str]:
    """A dataset's models are those in its folder or with its tag, and all that they read."""
    selectors = [f"+{by}{name}" for name in datasets for by in ("wayhouse.", "tag:")]
    slow_tests = ["tag:thorough", "resource_type:unit_test"]
    return ["--select", *selectors, "wayhouse.loads", "--exclude", *slow_tests]


def _build(dbt: Dbt, cursor: Cursor, datasets: list[str], options: list[str], tests: str) -> None:
    project = dbt.checksum()
    builds.forget(cursor, datasets)
    outcomes = dbt.run(["build", "--no-write-json", *options], {"WAYHOUSE_TESTS": tests})
    for dataset in datasets:
        builds.record(cursor, dataset, project)
    say(f"Marts of {', '.join(datasets)}: {_tally(outcomes)}.")


def _tally(outcomes: Sequence[Outcome]) -> str:
    models = sum(outcome.kind == "model" for outcome in outcomes)
    tests = sum(outcome.status == "pass" for outcome in outcomes)
    return f"{count_of(models, 'model')} up to date, {count_of(tests, 'test')} passed"

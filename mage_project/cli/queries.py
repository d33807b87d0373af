"""Commands that read the warehouse or, where there is none, the lake."""

import json
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import click
import psycopg2.extensions
import psycopg2.extras

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_csv, print_table
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.lake.unloaded import Retired
from mage_project.storage.postgres.database import storage_format
from mage_project.storage.postgres.query import run_query


class _Figures(NamedTuple):
    dataset: str
    name: str
    rows: int
    rejects: int
    loaded_at: datetime


@click.command()
@with_settings
def status(settings: Settings) -> None:
    """Show the sources with their rows, rejects and freshness."""
    # The records are read here, because the lake's own module is slow to import.
    records = list(settings.home.glob("lake/_ledger/*.json"))
    if not settings.uses_postgres:
        _print_figures([figures for record in records if (figures := _read_record(record))])
        click.echo(f"PostgreSQL is off, so this is the lake in {settings.home / 'lake'}.")
        return
    stored = {}
    with warehouse(settings).session() as cursor:
        if storage_format(cursor):
            cursor.execute(
                "SELECT source_id, dataset, name, rows_loaded, rows_rejected, loaded_at "
                "FROM meta.sources"
            )
            stored = {source_id: _Figures(*rest) for source_id, *rest in cursor.fetchall()}
    _print_figures(stored.values())
    if absent := {record.stem for record in records} - {each.name for each in stored.values()}:
        click.echo(f"The lake has {len(absent):,} more; `wayhouse db restore` loads them.")
    if outdated := Retired(settings.home).source_ids() & stored.keys():
        click.echo(
            f"{len(outdated):,} changed in the lake while PostgreSQL was off; "
            "`wayhouse db restore` catches up."
        )


@click.command()
@click.argument("query")
@with_settings
def sql(query: str, settings: Settings) -> None:
    """Run a query: a table on a terminal, CSV with a header when piped."""
    with warehouse(settings).session() as cursor:
        # Ctrl-C cancels the query, which would otherwise run on in the server.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        psycopg2.extensions.set_wait_callback(psycopg2.extras.wait_select)
        with run_query(cursor, query) as answer:
            if answer.header:
                show = print_table if sys.stdout.isatty() else print_csv
                show(answer.header, answer.rows, answer.is_text)
            else:
                click.echo(cursor.statusmessage, err=True)


def _read_record(record: Path) -> _Figures | None:
    with suppress(FileNotFoundError):
        source = json.loads(record.read_text())
        loaded_at = datetime.fromtimestamp(record.stat().st_mtime, UTC)
        rows, rejects = source["rows_loaded"], source["rows_rejected"]
        return _Figures(source["dataset"], source["name"], rows, rejects, loaded_at)
    return None


def _print_figures(figures: Iterable[_Figures]) -> None:
    if not (sources := sorted(figures)):
        click.echo("Nothing is loaded yet; see `wayhouse load --help`.")
        return
    header = ("rows", "rejects", "loaded (UTC)")
    by_source = [(each.dataset, each.name, *_totals([each])) for each in sources]
    print_table(("dataset", "source", *header), by_source, [True, True, *[False] * 3], None)
    click.echo()
    datasets = {dataset: [*group] for dataset, group in groupby(sources, lambda each: each.dataset)}
    by_dataset = [(name, f"{len(group):,}", *_totals(group)) for name, group in datasets.items()]
    print_table(("dataset", "sources", *header), by_dataset, [True, *[False] * 4], None)


def _totals(sources: list[_Figures]) -> tuple[str, str, str]:
    return (
        f"{sum(each.rows for each in sources):,}",
        f"{sum(each.rejects for each in sources):,}",
        f"{max(each.loaded_at for each in sources).astimezone(UTC):%Y-%m-%d %H:%M}",
    )


COMMANDS = (status, sql)

"""Commands that read the warehouse."""

import sys

import click

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_csv, print_table
from mage_project.services.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.postgres.database import Cursor, storage_format
from mage_project.storage.postgres.query import run_query

_FIGURES = """
    to_char(sum(rows_loaded), 'FM999,999,999,990') AS rows,
    to_char(sum(rows_rejected), 'FM999,999,999,990') AS rejects,
    to_char(max(loaded_at) AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI') AS "loaded (UTC)"
    FROM meta.sources"""
_BY_SOURCE = f"SELECT dataset, name AS source, {_FIGURES} GROUP BY 1, 2 ORDER BY 1, 2"
_BY_DATASET = f"SELECT dataset, count(*) AS sources, {_FIGURES} GROUP BY 1 ORDER BY 1"


@click.command()
@with_settings
def status(settings: Settings) -> None:
    """Show the sources with their rows, rejects and freshness."""
    with warehouse(settings).session() as cursor:
        stored = set()
        if storage_format(cursor):
            cursor.execute("SELECT name FROM meta.sources")
            stored = {name for (name,) in cursor.fetchall()}
        if stored:
            _print_figures(cursor, _BY_SOURCE, labels=2)
            click.echo()
            _print_figures(cursor, _BY_DATASET, labels=1)
        else:
            click.echo("Nothing is loaded yet; see `wayhouse load --help`.")
    # By the records' names alone, because the lake's own module is slow to import.
    if absent := {record.stem for record in settings.home.glob("lake/_ledger/*.json")} - stored:
        click.echo(f"The lake has {len(absent):,} more; `wayhouse db restore` loads them.")


@click.command()
@click.argument("query")
@with_settings
def sql(query: str, settings: Settings) -> None:
    """Run a query: a table on a terminal, CSV with a header when piped."""
    with warehouse(settings).session() as cursor, run_query(cursor, query) as answer:
        if answer.header:
            show = print_table if sys.stdout.isatty() else print_csv
            show(answer.header, answer.rows, answer.is_text)
        else:
            click.echo(cursor.statusmessage, err=True)


def _print_figures(cursor: Cursor, query: str, labels: int) -> None:
    with run_query(cursor, query) as answer:
        is_label = [position < labels for position in range(len(answer.header))]
        print_table(answer.header, answer.rows, is_label, most_rows=None)


COMMANDS = (status, sql)

"""The command that lists the tables, or the columns of one."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

import click

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_csv, print_table, printable
from mage_project.settings import Settings
from mage_project.sources.querying import query_session
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.catalog import ListedTable, list_columns, list_tables
from mage_project.utils.errors import WayhouseError

_STEPS = "staging"
"""The schema of dbt's steps between raw and the marts, which is listed only when asked for."""


@click.command(short_help="List the tables and marts, or the columns of one.")
@click.argument("name", required=False)
@with_settings
def tables(name: str | None, settings: Settings) -> None:
    """List the tables and marts with their descriptions, or the columns of the one called NAME.

    A NAME that is a schema, a pattern or a part of several names lists those tables.

    \b
    Examples:
      wayhouse tables
      wayhouse tables taxi_zone_month
      wayhouse tables raw.air_readings
      wayhouse tables 'pneuma_*'
    """
    with query_session(settings) as cursor:
        listed = list_tables(cursor)
        if name and (named := _called(name, listed)):
            _describe(cursor, *named)
        elif (
            found := _matching(name, listed) if name else [t for t in listed if t.schema != _STEPS]
        ):
            _print_list(("table", "description"), [(t.full_name, t.description) for t in found])
        else:
            click.echo("There are no tables yet; `wayhouse load` makes them.", err=True)


def _called(name: str, listed: Sequence[ListedTable]) -> list[ListedTable]:
    exact = [table for table in listed if name in (table.name, table.full_name)]
    return exact or [t for t in listed if name.lower() in (t.name.lower(), t.full_name.lower())]


def _matching(name: str, listed: Sequence[ListedTable]) -> list[ListedTable]:
    wanted = name.lower()
    found = [table for table in listed if table.schema == wanted] or [
        table
        for table in listed
        if wanted in (full := table.full_name.lower())
        or any(fnmatchcase(each, wanted) for each in (full, table.name.lower()))
    ]
    if not found:
        names = {table.name: table.full_name for table in reversed(listed)}
        close = get_close_matches(wanted.rpartition(".")[2], names, 1)
        advice = f"did you mean {names[close[0]]}?" if close else "`wayhouse tables` lists them."
        raise WayhouseError(f"There is no table {name}; {advice}")
    return found


def _describe(cursor: Cursor, table: ListedTable, *namesakes: ListedTable) -> None:
    """Only the columns go to a pipe, so that what arrives there is CSV."""
    is_piped = not sys.stdout.isatty()
    title = printable(f"{table.full_name}: {table.description}".removesuffix(": "))
    click.echo(textwrap.fill(title, _screen_width()) + "\n" * (not is_piped), err=is_piped)
    _print_list(("column", "type", "description"), list_columns(cursor, table))
    for other in namesakes:
        click.echo(printable(f"There is also {other.full_name}."), err=True)


def _print_list(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """On a terminal, a description goes on over as many lines as it needs."""
    is_text = [True] * len(header)
    if not sys.stdout.isatty():
        print_csv(header, rows, is_text)
        return
    *others, _ = zip(header, *rows, strict=True)
    room = _screen_width() - sum(max(map(len, column)) + 2 for column in others)
    lines = [
        (*(cell * (number == 0) for cell in cells), line)
        for *cells, description in rows
        for number, line in enumerate(textwrap.wrap(description, min(max(room, 30), 80)) or [""])
    ]
    print_table(header, lines, is_text, None)


def _screen_width() -> int:
    return shutil.get_terminal_size().columns


COMMANDS = (tables,)

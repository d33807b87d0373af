"""The command that lists what is stored."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from fnmatch import fnmatch
from pathlib import Path

import click
import psycopg2

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_table
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.settings import Settings
from mage_project.storage.postgres.database import storage_format
from mage_project.storage.sources import Source
from mage_project.utils.text import count_of


@click.command(short_help="Show what is stored, and what needs attention.")
@click.argument("pattern", metavar="[FILTER]", default="")
@with_settings
def status(pattern: str, settings: Settings) -> None:
    """Show each dataset's rows, period and size, what needs attention, and then each source.

    FILTER is a dataset, a table of your own, a part of a source's name, or a pattern for it.

    \b
    Examples:
      wayhouse status
      wayhouse status taxi
      wayhouse status 'air_8_2023_*'
    """
    from mage_project.services.mage.project import project_folder
    from mage_project.sources.code.pipeline import current_code, out_of_date
    from mage_project.sources.stored import summary
    from mage_project.sources.stored.stock import Stock
    from mage_project.sources.upkeep.upgrade import upgrade_storage
    from mage_project.storage.drift import Ledger
    from mage_project.storage.lake.folder import Lake
    from mage_project.storage.postgres import ledger
    from mage_project.utils.console import say

    lake = Lake(settings.home)
    with session_if_on(settings) as connected:
        upgrade_storage(settings, connected)
        cursor = connected if connected and storage_format(connected) else None
        stock = (
            Stock(lake.ledger(), Ledger({}, {}))
            if connected and not cursor
            else Stock.of(lake, cursor)
        )
        stored = (stock.warehouse or stock.lake).sources.values()
        sources = sorted((each for each in stored if _matches(each, pattern)), key=_in_order)
        makers = ((source.pipeline, source.dataset) for source in sources)
        current = current_code(makers, settings.home, project_folder(settings))
        outdated = out_of_date(sources, current)
        if cursor:
            with suppress(psycopg2.Error):  # a role that can only read may ask too
                ledger.note_code(cursor, current)
        if sources:
            rows = summary.by_dataset(sources, stock, lake, cursor)
            print_table(summary.HEADER, rows, [True, *[False] * 4, True, False, False], None)
        elif stored:
            say(f"No source matches {pattern}.")
        else:
            say("Nothing is loaded yet; see `wayhouse load --help`.")
        remarks = summary.remarks(sources, pattern, settings, cursor)
    if outdated:
        remarks.insert(
            0,
            f"{count_of(len(outdated), 'source')} out of date: the transformers or the reader have "
            "changed. `wayhouse reload` reads them again.",
        )
    if remarks := [*filter(None, (*remarks, stock.drift))]:
        say("\n" * bool(sources) + "\n".join(remarks), style="yellow")
    if sources:
        click.echo()
        _print_sources(sources, {source.name: _note(source) for source in outdated})
    if not settings.uses_postgres:
        say(f"PostgreSQL is off, so this is the lake in {lake.root}.")


def _matches(source: Source, pattern: str) -> bool:
    is_of = pattern in (source.dataset, source.options.get("table"))
    return is_of or fnmatch(source.name.lower(), f"*{pattern.lower()}*")


def _in_order(source: Source) -> tuple[str, str]:
    """With month 2 before month 10."""
    return source.dataset, re.sub(r"\d+", lambda digits: digits[0].zfill(9), source.name)


def _note(outdated: Source) -> str:
    is_gone = "://" not in outdated.location and not Path(outdated.path).exists()
    return "out of date" + ", its file is gone" * is_gone


def _print_sources(sources: list[Source], notes: Mapping[str, str]) -> None:
    rows = [
        (
            source.dataset,
            source.name,
            *(f"{n:,}" for n in (source.rows_loaded, source.rows_rejected, source.rows_filtered)),
            f"{source.read_at.astimezone(UTC):%Y-%m-%d %H:%M}",
            notes.get(source.name),
        )
        for source in sources
    ]
    header = ("dataset", "source", "rows", "rejects", "filtered", "loaded (UTC)", "")
    print_table(header, rows, [True, True, *[False] * 4, True], None)


COMMANDS = (status,)

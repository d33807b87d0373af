"""The command that lists what is stored."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click
import psycopg2

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_table
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.settings import Settings
from mage_project.storage.postgres.database import storage_format
from mage_project.utils.text import count_of

if TYPE_CHECKING:
    from mage_project.storage.sources import Source


@click.command()
@with_settings
def status(settings: Settings) -> None:
    """Show the sources with their rows, and which are out of date or were refused."""
    from mage_project.services.mage.project import project_folder
    from mage_project.sources.code.pipeline import current_code, out_of_date
    from mage_project.sources.storing.days import overlaps
    from mage_project.sources.storing.stock import Stock
    from mage_project.sources.storing.upgrade import upgrade_storage
    from mage_project.storage.drift import Ledger
    from mage_project.storage.lake.folder import Lake
    from mage_project.storage.postgres import ledger
    from mage_project.utils.console import say

    lake = Lake(settings.home)
    with session_if_on(settings) as cursor:
        upgrade_storage(settings, cursor)
        is_new = cursor is not None and not storage_format(cursor)
        stock = Stock(lake.ledger(), Ledger({}, {})) if is_new else Stock.of(lake, cursor)
        refusals = ledger.refusals(cursor) if cursor and not is_new else []
        sources = list((stock.warehouse or stock.lake).sources.values())
        makers = ((source.pipeline, source.dataset) for source in sources)
        current = current_code(makers, settings.home, project_folder(settings))
        if cursor:
            with suppress(psycopg2.Error):  # a role that can only read may ask too
                ledger.note_code(cursor, current)
    outdated = out_of_date(sources, current)
    notes = {s.name: "out of date" + ", its file is gone" * _is_gone(s) for s in outdated}
    _print_sources(sources, notes)
    if outdated:
        say(
            f"\n{count_of(len(outdated), 'source')} out of date: the transformers or the reader "
            "have changed since. `wayhouse reload` reads them again."
        )
    for one, other in overlaps(sources):
        say(f"{one.name} and {other.name} cover the same days, so trips may count twice.", "yellow")
    for dataset, location, reason in refusals:
        say(f"{location} was refused by {dataset}: {reason}.", "yellow")
    if stock.drift:
        say(stock.drift, "yellow")
    if not settings.uses_postgres:
        say(f"PostgreSQL is off, so this is the lake in {lake.root}.")


def _is_gone(source: "Source") -> bool:
    return "://" not in source.location and not Path(source.path).exists()


def _print_sources(sources: list["Source"], notes: Mapping[str, str]) -> None:
    if not sources:
        click.echo("Nothing is loaded yet; see `wayhouse load --help`.")
        return
    sources = sorted(sources, key=lambda each: (each.dataset, _in_order_of_numbers(each.name)))
    header = ("rows", "rejects", "filtered", "loaded (UTC)")
    by_source = [(s.dataset, s.name, *_totals([s]), notes.get(s.name)) for s in sources]
    is_text = [True, True, *[False] * len(header), True]
    print_table(("dataset", "source", *header, ""), by_source, is_text, None)
    click.echo()
    datasets = {dataset: [*group] for dataset, group in groupby(sources, lambda each: each.dataset)}
    by_dataset = [(name, f"{len(group):,}", *_totals(group)) for name, group in datasets.items()]
    print_table(("dataset", "sources", *header), by_dataset, [True, *[False] * 5], None)


def _in_order_of_numbers(name: str) -> str:
    """So that month 2 comes before month 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def _totals(sources: list["Source"]) -> tuple[str, ...]:
    counts = ("rows_loaded", "rows_rejected", "rows_filtered")
    latest = max(each.read_at for each in sources).astimezone(UTC)
    sums = (sum(getattr(each, name) for each in sources) for name in counts)
    return *(f"{total:,}" for total in sums), f"{latest:%Y-%m-%d %H:%M}"


COMMANDS = (status,)

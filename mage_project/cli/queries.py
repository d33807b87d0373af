"""The command that runs a query."""

import codecs
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from threading import Event
from typing import BinaryIO

import click
import psycopg2.extensions
import psycopg2.extras

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_csv, print_table
from mage_project.settings import Settings
from mage_project.sources.querying import query_session
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.query import Answer, run_query
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import count_of
from mage_project.utils.writers import ENDINGS, drafting, write_result


@click.command(short_help="Run a query, and show its result or write it to a file.")
@click.argument("query", required=False)
@click.option("-f", "--file", type=click.File("rb"), help="Read the query from a file; - is stdin.")
@click.option("-o", "--output", metavar="FILE", help=f"Write a file: {', '.join(ENDINGS)}.")
@with_settings
def sql(query: str | None, file: BinaryIO | None, output: str | None, settings: Settings) -> None:
    """Run a query: a table on a terminal, CSV with a header when piped, or a file with -o.

    Marts are found without their schema's name. Of several statements, the last gives the result.

    \b
    Examples:
      wayhouse sql "select * from toll_weekdays"
      wayhouse sql -f report.sql -o report.xlsx
      wayhouse sql "select * from raw.green_trips" -o trips.parquet
      wayhouse sql "select * from taxi_zone_shapes" -o zones.gpkg
    """
    if (query is None) == (file is None):
        raise click.UsageError("Give either a QUERY or -f FILE.")
    script = _text_of(file.read(), file.name) if file else _text_of(os.fsencode(query or ""))
    with query_session(settings) as cursor:
        if output is None:
            _show(cursor, script)
        else:
            _write(cursor, script, Path(os.path.expanduser(output)))  # noqa: PTH111 (~t.csv)


def _text_of(content: bytes, name: object = "The query") -> str:
    """Editors on Windows start a file with a mark, and some save it as UTF-16."""
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        raise WayhouseError(f"{name} is not text in UTF-8.") from None


@contextmanager
def _stoppable_query(cursor: Cursor, script: str) -> Iterator[Answer]:
    """Ctrl-C and `kill` cancel the query, which would otherwise run on in the server."""
    stopped = Event()

    def stop(*_: object) -> None:
        stopped.set()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    psycopg2.extensions.set_wait_callback(psycopg2.extras.wait_select)
    with run_query(cursor, script) as answer:
        # The driver swallows the interrupt, and its cancelling may fall between two fetches.
        yield replace(answer, batches=takewhile(lambda _: not stopped.is_set(), answer.batches))
        if stopped.is_set():
            raise click.Abort


def _show(cursor: Cursor, script: str) -> None:
    with _stoppable_query(cursor, script) as answer:
        if answer.columns:
            show = print_table if sys.stdout.isatty() else print_csv
            show(answer.header, answer.rows, answer.is_text)
    if not answer.columns:
        click.echo(answer.status, err=True)


def _write(cursor: Cursor, script: str, path: Path) -> None:
    from mage_project.utils.console import remarks_on_stderr

    with remarks_on_stderr(), drafting(path) as draft, _stoppable_query(cursor, script) as answer:
        if not answer.columns:
            raise WayhouseError("The last statement gives no rows, so there is nothing to write.")
        count = write_result(answer.columns, answer.batches, draft)
    click.echo(f"Wrote {count_of(count, 'row')} to {path}.", err=True)


COMMANDS = (sql,)

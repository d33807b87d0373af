"""The command that runs a query."""

import signal
import sys
from contextlib import suppress

import click
import psycopg2.extensions
import psycopg2.extras

from mage_project.cli.options import with_settings
from mage_project.cli.output import print_csv, print_table
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.postgres.database import needs_migration
from mage_project.storage.postgres.query import run_query
from mage_project.utils.errors import WayhouseError


@click.command()
@click.argument("query")
@with_settings
def sql(query: str, settings: Settings) -> None:
    """Run a query: a table on a terminal, CSV with a header when piped."""
    with warehouse(settings).session() as cursor:
        with suppress(WayhouseError):  # a newer format can still be queried
            if needs_migration(cursor):
                _upgrade(settings)
        # Ctrl-C cancels the query, which would otherwise run on in the server.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        psycopg2.extensions.set_wait_callback(psycopg2.extras.wait_select)
        with run_query(cursor, query) as answer:
            if answer.header:
                show = print_table if sys.stdout.isatty() else print_csv
                show(answer.header, answer.rows, answer.is_text)
            else:
                click.echo(cursor.statusmessage, err=True)


def _upgrade(settings: Settings) -> None:
    """A failure is only reported, since a query may be what mends its cause."""
    from mage_project.sources.prepare import prepare_storage
    from mage_project.sources.run import Run
    from mage_project.utils.console import remarks_on_stderr

    try:
        with remarks_on_stderr():
            prepare_storage(Run(settings))
    except WayhouseError as error:
        click.secho(str(error), fg="yellow", err=True)


COMMANDS = (sql,)

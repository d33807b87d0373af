"""Commands for the database server."""

import os
import subprocess
import sys

import click

from mage_project.cli.options import with_settings
from mage_project.services.postgres.programs import install_command, installed_programs
from mage_project.services.postgres.server import PrivateServer
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError


@click.group()
def db() -> None:
    """Start, stop or reach the private PostgreSQL, or restore a warehouse."""


@db.command()
@with_settings
def start(settings: Settings) -> None:
    """Start the private server. Any command that needs it does so too."""
    if settings.own_database:
        click.echo(f"Your own server is set, so {settings.own_database} is used instead.")
    else:
        click.echo(f"{warehouse(settings)} is running.")


@db.command()
@with_settings
def stop(settings: Settings) -> None:
    """Stop the private server, and the demo's."""
    stopped = [PrivateServer(home).stop() for home in {settings.home, settings.demo.home}]
    click.echo("Stopped." if any(stopped) else "No private server is running.")


@db.command()
@click.option("--read-only", is_flag=True, help="As a role that can only read, for BI tools.")
@with_settings
def url(read_only: bool, settings: Settings) -> None:
    """Print the warehouse's URL, password included."""
    if read_only:
        from mage_project.services.postgres.reader import reader
        from mage_project.sources.prepare import prepare_storage
        from mage_project.sources.run import Run
        from mage_project.utils.console import remarks_on_stderr

        with remarks_on_stderr():
            prepare_storage(Run(settings))
        click.echo(reader(settings).url)
    else:
        click.echo(warehouse(settings).url)


@db.command()
@click.option("--no-build", is_flag=True, help="Leave the marts as they are.")
@with_settings
def restore(no_build: bool, settings: Settings) -> None:
    """Mend the warehouse from the lake, or the lake from the warehouse, and build the marts."""
    from mage_project.sources.report import report_outcome
    from mage_project.sources.run import Run
    from mage_project.sources.storing.marts import failing_for, refresh_marts
    from mage_project.sources.upkeep.restore import restore_sources

    restored = restore_sources(Run(settings))
    if not restored.entries:
        click.echo("The warehouse and the lake have the same sources, all whole.")
    report_outcome(restored)
    with failing_for(restored):
        if not no_build:
            refresh_marts(settings)


@db.command()
@with_settings
def install(settings: Settings) -> None:
    """Install PostgreSQL's programs, if the private server needs them."""
    if not settings.uses_postgres or settings.own_database or installed_programs():
        return
    command = install_command()
    if sys.stdin.isatty():
        click.confirm(f"PostgreSQL is not installed. Run `{command}`?", default=True, abort=True)
    elif os.geteuid() != 0:
        raise WayhouseError(f"PostgreSQL is not installed; run `{command}`, or set POSTGRES_HOST.")
    if subprocess.run(command, shell=True).returncode:
        raise WayhouseError(f"`{command}` failed.")


COMMANDS = (db,)

"""Commands for Mage's server."""

import time
from pathlib import Path
from typing import Any

import click

from mage_project.cli.options import with_pipeline_variables, with_settings
from mage_project.services.ports import LOOPBACK
from mage_project.settings import IS_CHECKOUT, Settings, pipeline_names
from mage_project.utils.errors import WayhouseError

_READY = """
Mage is running at {url}

  Email:     {email}
  Password:  {password}

  Pipelines: {project}
  Inbox:     {inbox}

Ctrl-C stops it, and its schedules."""


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=6789, show_default=True)
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option("--in-place", is_flag=True, help="Edit the checkout's pipelines, not a copy.")
@with_settings
def ui(port: int, host: str, in_place: bool, settings: Settings) -> None:
    """Run Mage's notebook and scheduler."""
    from mage_project.services.mage.notifications import check_notifications
    from mage_project.services.mage.server import MageServer

    if in_place and not IS_CHECKOUT:
        raise WayhouseError("--in-place is for a checkout; an upgrade would undo your edits here.")
    check_notifications(settings)
    server = MageServer(settings)
    (inbox,) = {settings.inbox(dataset).parent for dataset in pipeline_names()}

    def announce(url: str, project: Path) -> None:
        email, password = server.login()
        click.echo(
            _READY.format(url=url, project=project, inbox=inbox, email=email, password=password)
        )

    click.echo("Starting Mage ...")
    server.run(host, port, in_place, announce)
    click.echo("Stopped.")


@click.command(short_help="Run a pipeline on the running Mage server, and wait for it.")
@with_pipeline_variables
def trigger(dataset: str, variables: dict[str, Any], settings: Settings) -> None:
    """Fire the API trigger of DATASET on the server that `wayhouse ui` runs, and wait.

    The arguments are those of `wayhouse load`.
    """
    from mage_project.services.mage.api import MageApi, raise_unless_completed
    from mage_project.services.mage.server import MageServer
    from mage_project.utils.console import say

    started, server = time.monotonic(), MageServer(settings)
    if not (url := server.url()):
        raise WayhouseError(f"Mage is not running for {settings.home}; run `wayhouse ui`.")
    api = MageApi(url, token=server.token)
    run_id = api.fire(dataset, variables | {"profile": settings.profile})
    click.echo(f"Started {url}/pipelines/{dataset}/runs/{run_id}")
    run = api.finished(run_id)
    for line in api.printed(run):
        say(line)
    raise_unless_completed(run)
    click.echo(f"Done in {time.monotonic() - started:.1f} seconds.")


COMMANDS = (ui, trigger)

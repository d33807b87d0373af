"""Commands that change what is stored."""

import time
from typing import Any

import click

from mage_project.cli.options import with_pipeline_variables, with_settings
from mage_project.settings import Settings


@click.command(short_help="Load files, folders or URLs, or download from the publisher.")
@with_pipeline_variables
def load(dataset: str, variables: dict[str, Any], settings: Settings) -> None:
    """Run the pipeline of DATASET: pneuma, tolls, taxi, zones, air or table.

    A SOURCE is a file, a folder, a glob or a URL. With none, the options say what to download.
    """
    from mage_project.services.dbt.launcher import start_dbt_ahead
    from mage_project.services.mage.executor import run_pipeline

    started = time.monotonic()
    if variables["build"] and settings.uses_postgres:
        start_dbt_ahead()
    run_pipeline(dataset, variables, settings)
    click.echo(f"Done in {time.monotonic() - started:.1f} seconds.")


@click.command()
@click.argument("name")
@click.option("--no-build", is_flag=True, help="Leave the marts as they are.")
@with_settings
def unload(name: str, no_build: bool, settings: Settings) -> None:
    """Remove one source everywhere."""
    from mage_project.sources.run import Run
    from mage_project.sources.storing.marts import refresh_marts
    from mage_project.sources.storing.unload import StillInBucket, unload_source
    from mage_project.utils.console import count_of, say

    try:
        removed = unload_source(name, Run(settings))
    except StillInBucket as partly:
        if not no_build:
            refresh_marts(settings, [partly.removed.dataset])
        raise
    say(f"Removed {removed.name}: {count_of(removed.rows_loaded, 'row')}.")
    if not no_build:
        refresh_marts(settings, [removed.dataset])


COMMANDS = (load, unload)

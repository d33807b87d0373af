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
    from mage_project.services.mage_executor import run_pipeline

    started = time.monotonic()
    run_pipeline(dataset, variables, settings)
    click.echo(f"Done in {time.monotonic() - started:.1f} seconds.")


@click.command()
@click.argument("name")
@with_settings
def unload(name: str, settings: Settings) -> None:
    """Remove one source everywhere."""
    from mage_project.steps.run import Run
    from mage_project.steps.unload import unload_source
    from mage_project.utils.console import count_of, say

    removed = unload_source(name, Run(settings))
    say(f"Removed {removed.name}: {count_of(removed.rows_loaded, 'row')}.")


COMMANDS = (load, unload)

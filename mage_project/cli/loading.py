"""Commands that change what is stored."""

import sys
import time
from typing import Any

import click

from mage_project.cli.options import with_pipeline_variables, with_settings
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import count_of, some_of
from mage_project.variables import BLANK_VARIABLES


@click.command(short_help="Load files, folders or URLs, or download from the publisher.")
@with_pipeline_variables
def load(dataset: str, variables: dict[str, Any], settings: Settings) -> None:
    """Run the pipeline of DATASET: pneuma, places, tolls, taxi, zones, air, table, or your own.

    A SOURCE is a file, a folder, a glob or a URL. With none, the options say what to download.

    \b
    Examples:
      wayhouse load taxi --service green --months 2024-01..2024-06
      wayhouse load air --station Tartu --months 2024
      wayhouse load pneuma ~/Downloads/20181024_d1_0830_0900.csv
      wayhouse load table counts.xlsx --table counts --key id --dry-run
    """
    from mage_project.services.dbt.launcher import start_dbt_ahead
    from mage_project.services.mage.executor import run_pipeline

    started = time.monotonic()
    if variables["build"] and not variables["dry_run"] and settings.uses_postgres:
        start_dbt_ahead()
    run_pipeline(dataset, variables, settings)
    click.echo(f"Done in {time.monotonic() - started:.1f} seconds.")


@click.command(short_help="Read stored sources again from their files.")
@click.argument("names", metavar="[DATASET | NAME]...", nargs=-1)
@click.option("--force", is_flag=True, help="Replace a source even by under half its rows.")
@click.option("--no-build", is_flag=True, help="Leave the marts as they are.")
@with_settings
def reload(names: tuple[str, ...], force: bool, no_build: bool, settings: Settings) -> None:
    """Read stored sources again from their files, with today's transformers.

    With no argument, all that are out of date. A DATASET stands for all its sources.

    \b
    Examples:
      wayhouse reload
      wayhouse reload tolls green_tripdata_2024-01
    """
    from mage_project.services.mage.executor import run_pipeline
    from mage_project.sources.storing.marts import refresh_marts
    from mage_project.sources.upkeep.reload import to_reload

    by_pipeline = to_reload(names, settings)
    if not by_pipeline:
        click.echo("No source is out of date.")
    failures = []
    for pipeline, sources in by_pipeline.items():
        variables = {"reload": [source.name for source in sources], "force": force, "build": False}
        try:
            run_pipeline(pipeline, BLANK_VARIABLES | variables, settings)
        except WayhouseError as error:
            failures.append(str(error))
    try:
        if not no_build:
            refresh_marts(settings, {s.dataset for group in by_pipeline.values() for s in group})
    except WayhouseError as error:
        failures.append(str(error))
    if failures:
        raise WayhouseError("\n".join(failures))


@click.command(short_help="Remove sources everywhere.")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--dataset", help="Remove every source of this dataset.")
@click.option("--table", help="Remove this table of your own, with all its sources.")
@click.option("--yes", is_flag=True, help="Do not ask before several are removed.")
@click.option("--no-build", is_flag=True, help="Leave the marts as they are.")
@with_settings
def unload(
    names: tuple[str, ...], dataset: str, table: str, yes: bool, no_build: bool, settings: Settings
) -> None:
    """Remove sources from the warehouse, the lake and the bucket.

    A NAME is a source's, its file's, or a pattern for names.

    \b
    Examples:
      wayhouse unload 'green_tripdata_2024-*'
      wayhouse unload --table counts --yes
    """
    from mage_project.sources.run import Run
    from mage_project.sources.storing.marts import refresh_marts
    from mage_project.sources.upkeep import unload as unloading
    from mage_project.utils.console import say

    if not (names or dataset or table):
        raise click.UsageError("Give a NAME, --dataset or --table.")
    run = Run(settings)
    sources, tables = unloading.choose(names, dataset, table, run)
    if len(sources) > 1 and not yes:
        question = f"Remove {len(sources):,} sources ({some_of([each.name for each in sources])})?"
        if not sys.stdin.isatty():
            raise WayhouseError(f"{question} If so, add --yes.")
        click.confirm(question, abort=True)
    try:
        unloading.unload_sources(sources, run)
        for source in sources:
            say(f"Removed {source.name}: {count_of(source.rows_loaded, 'row')}.")
        for name in tables:
            unloading.drop_own_table(name, run)
            say(f"Removed the table raw.{name}.")
    finally:
        if not no_build:
            refresh_marts(settings, {source.dataset for source in sources})


COMMANDS = (load, reload, unload)

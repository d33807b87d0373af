"""Options that several commands share."""

import os
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mage_project.settings import (
    DEFAULT_PROFILE,
    DEMO_PROFILE,
    Settings,
    load_settings,
    pipeline_names,
)
from mage_project.utils.readers.options import ReadingOptions
from mage_project.variables import BLANK_VARIABLES

Command = Callable[..., None]


def with_settings(command: Command) -> Command:
    """Hands the command its `settings`."""

    @click.option("--profile", default=DEFAULT_PROFILE, help="A profile of io_config.yaml.")
    @click.option("--demo", is_flag=True, help="Use the demo's warehouse.")
    @wraps(command)
    def with_profile(profile: str, demo: bool, **options: Any) -> None:
        command(settings=load_settings(DEMO_PROFILE if demo else profile), **options)

    return with_profile


def with_pipeline_variables(command: Command) -> Command:
    """Hands the command a `dataset`, the `variables` for its pipeline, and `settings`."""

    @click.argument("dataset")
    @click.argument("sources", metavar="[SOURCE]...", nargs=-1)
    @click.option("--service", help="Taxi: yellow, green, fhv or fhvhv; several with commas.")
    @click.option("--months", help="Taxi and air: 2024-01, 2024-01..2024-06 or 2024.")
    @click.option("--station", help="Air: a station's id or name, several with commas, or all.")
    @click.option("--recordings", help="pNEUMA: a name or a pattern, such as '20181024_d1_*'.")
    @click.option("--table", help="A table of your own to load into, in the schema raw.")
    @click.option("--mirror", is_flag=True, help="Taxi: download from the CSV mirror.")
    @_with_reading_options
    @click.option("--replace", is_flag=True, help="A changed file replaces what it was before.")
    @click.option("--append", is_flag=True, help="A changed file is added to what it was before.")
    @click.option("--replace-table", is_flag=True, help="Make this run's files the whole --table.")
    @click.option("--key", help="The columns by which marts.TABLE takes the latest row of each.")
    @click.option("--dry-run", is_flag=True, help="Show what would happen, and store nothing.")
    @click.option("--force", is_flag=True, help="Replace a source even by under half its rows.")
    @click.option("--no-build", is_flag=True, help="Leave the marts as they are.")
    @with_settings
    @wraps(command)
    def with_variables(
        dataset: str, sources: tuple[str, ...], no_build: bool, settings: Settings, **rest: Any
    ) -> None:
        from mage_project.services.mage.project import project_folder

        pipelines = pipeline_names(project_folder(settings))
        if dataset not in pipelines:
            raise click.UsageError(f"DATASET is one of {', '.join(pipelines)}.")
        variables = {name: rest.pop(name) or "" for name in BLANK_VARIABLES if name in rest}
        variables = BLANK_VARIABLES | variables
        variables["sources"] = [
            source if "://" in source else _absolute(source) for source in sources
        ]
        variables |= {"build": not no_build}
        command(dataset=dataset, variables=variables, settings=settings, **rest)

    return with_variables


def _with_reading_options(command: Command) -> Command:
    for option in reversed(fields(ReadingOptions)):
        flag, is_flag = f"--{option.name.replace('_', '-')}", option.default is False
        command = click.option(flag, is_flag=is_flag or None, help=option.metadata["help"])(command)
    return command


def _absolute(path: str) -> str:
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (that raises for ~t.csv)

"""What blocks need from the process that Mage runs them in."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from mage_project.services.dbt.runner import Dbt
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import (
    DEFAULT_PROFILE,
    PROFILE_VARIABLE,
    SQL_BLOCKS_PREFIX,
    Settings,
    load_settings,
)
from mage_project.utils.console import say

CALLER = "_caller"
"""The variable that holds a Caller."""


@dataclass(frozen=True)
class Caller:
    """What a command or a program shares with the pipeline that it runs in its own process."""

    settings: Settings
    folder: Path
    outputs: list[Any] = field(default_factory=list)
    """Of Wayhouse's blocks, in turn."""


def settings_of(variables: Mapping[str, Any]) -> Settings:
    if isinstance(caller := variables.get(CALLER), Caller):
        return caller.settings
    return load_settings(variables.get("profile") or os.getenv(PROFILE_VARIABLE) or DEFAULT_PROFILE)


def sql_blocks_environment(settings: Settings) -> dict[str, str]:
    """io_config.yaml shows SQL blocks these, as it cannot know the private server's login.

    dbt's profile reads them too, which the page does before any dbt block runs.
    """
    if not settings.uses_postgres:
        return {}
    database = warehouse(settings)
    login = {f"{SQL_BLOCKS_PREFIX}POSTGRES_{k.upper()}": v for k, v in database.login.items()}
    return login | Dbt(settings, database).blocks_environment()


@contextmanager
def running_dbt_block(variables: Mapping[str, Any]) -> Iterator[dict[str, float]]:
    """Takes turns with Wayhouse's own builds, and yields the thresholds that they use."""
    settings = settings_of(variables)
    dbt = Dbt(settings, warehouse(settings))
    os.environ.update(sql_blocks_environment(settings))
    with dbt.turn():
        yield dbt.variables()


def wait_for_turn(pipeline: str) -> None:
    """Under plain `mage run`, all runs of a pipeline keep their blocks' outputs in one folder."""
    from mage_ai.settings.repo import get_variables_dir

    _hold_until_exit(Path(get_variables_dir()) / f"{pipeline}.lock")


@cache
def _hold_until_exit(path: Path) -> BaseFileLock:
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run of {path.stem} to end.")
        lock.acquire()
    return lock

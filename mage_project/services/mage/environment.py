"""What blocks need from the process that Mage runs them in."""

from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import SQL_BLOCKS_PREFIX, Settings
from mage_project.utils.console import say


def sql_blocks_environment(settings: Settings) -> dict[str, str]:
    """io_config.yaml shows SQL blocks these, as it cannot know the private server's login."""
    login = vars(warehouse(settings)) if settings.uses_postgres else {}
    return {f"{SQL_BLOCKS_PREFIX}POSTGRES_{key.upper()}": str(login[key]) for key in login}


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

"""Runs Superset on a warehouse. Its charts, users and edits lie under that warehouse's home."""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from mage_project.services.foreground import local_url, serve
from mage_project.services.postgres.reader import reader
from mage_project.services.secrets import secret
from mage_project.services.superset.environment import (
    SERVER_FILES,
    pins_digest,
    run_step,
    superset_python,
)
from mage_project.settings import DEMO_PROFILE, Settings
from mage_project.utils.console import say

_INHERITED = ("PATH", "HOME", "TMPDIR", "LANG", "LC_", "TZ", "PGSSL", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Started:
    url: str
    user: str
    password: str | None = field(repr=False)
    """None where the user has set one of their own."""
    edited: list[str]
    """The dashboards and charts that were left as the user changed them."""


def run_superset(
    settings: Settings,
    host: str,
    port: int,
    query_timeout: int,
    on_ready: Callable[[Started], None],
) -> None:
    """Until Ctrl-C."""
    folder, url = settings.home / "superset", local_url(host, port)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    env, report = _environment(settings, folder), folder / "started.json"
    env["WAYHOUSE_QUERY_TIMEOUT"] = str(query_timeout)
    # The demo's home lies inside the user's, and one installation serves both.
    main_home = settings.home.parent if settings.profile == DEMO_PROFILE else settings.home
    python = superset_python(main_home / "superset_environment")
    _migrate(python, env)

    def announce() -> None:
        found = json.loads(report.read_text())
        password = None if found["has_own_password"] else env["WAYHOUSE_LOGIN_PASSWORD"]
        on_ready(Started(url, found["user"], password, found["edited"]))

    say("Starting Superset ...")
    serve(
        "Superset",
        [python, SERVER_FILES / "serve.py", host, str(port), report],
        env=env,
        log=settings.home / "logs" / "superset.log",
        health_url=f"{url}/health",
        on_ready=announce,
        cwd=folder,
    )


def _environment(settings: Settings, folder: Path) -> dict[str, str]:
    """Little is inherited, so that Superset never sees the password that can write."""
    return {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)} | {
        "SUPERSET_HOME": str(folder),
        "SUPERSET_CONFIG_PATH": str(SERVER_FILES / "superset_config.py"),
        "SUPERSET_SECRET_KEY": secret(settings.home, "superset_key"),
        "WAYHOUSE_METADATA": str(folder / "superset.db"),
        "WAYHOUSE_READER_URL": reader(settings).url,
        "WAYHOUSE_LOGIN_PASSWORD": secret(settings.home, "superset_password"),
        "WAYHOUSE_GENERATED": "yes" if settings.profile == DEMO_PROFILE else "",
    }


def _migrate(python: Path, env: dict[str, str]) -> None:
    """On a copy, since a migration that is cut short leaves SQLite half changed."""
    metadata = Path(env["WAYHOUSE_METADATA"])
    copy, done_for = metadata.with_name("migrating.db"), metadata.with_name("migrated_for")
    with FileLock(metadata.with_name("migrate.lock")):
        if metadata.exists() and done_for.exists() and done_for.read_text() == pins_digest():
            return
        say("Preparing Superset's own database (once) ...")
        for leftover in copy.parent.glob(f"{copy.name}*"):
            leftover.unlink()
        if metadata.exists():
            with closing(sqlite3.connect(metadata)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy)])
        on_copy = env | {"WAYHOUSE_METADATA": str(copy)}
        run_step("Preparing Superset", python, SERVER_FILES / "migrate.py", env=on_copy)
        copy.replace(metadata)
        done_for.write_text(pins_digest())

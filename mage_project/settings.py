"""Reads a profile of io_config.yaml, which takes its values from the environment and .env."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jinja2
import psycopg2
import yaml
from dotenv import load_dotenv
from psycopg2.extensions import parse_dsn

from mage_project.storage.postgres.database import Database
from mage_project.utils.errors import WayhouseError

PROJECT = Path(__file__).parent
IS_CHECKOUT = (PROJECT.parent / "pyproject.toml").exists()
DEFAULT_PROFILE = "default"
DEMO_PROFILE = "demo"
"""Built in: a home and a private server of its own, whatever else is configured."""
PROFILE_VARIABLE = "WAYHOUSE_PROFILE"
"""Tells the blocks that `wayhouse ui` runs which profile it was started with."""
SQL_BLOCKS_PREFIX = "WAYHOUSE_SQL_"
"""Of the variables through which io_config.yaml shows SQL blocks the warehouse in use."""


@dataclass(frozen=True)
class Settings:
    profile: str
    home: Path
    values: Mapping[str, str] = field(repr=False)
    """The profile's settings that are not empty."""

    @property
    def uses_postgres(self) -> bool:
        return self.values.get("POSTGRES_ENABLED", "true").lower() not in ("false", "no", "0")

    @property
    def own_database(self) -> Database | None:
        """None where the private server is to be used."""
        login = _parts_of_url(self.values.get("POSTGRES_URL", ""))
        for name in ("host", "port", "dbname", "user", "password", "sslmode"):
            if value := self.values.get(f"POSTGRES_{name.upper()}"):
                login[name] = value
        if "host" not in login:
            return None
        if not (port := login.pop("port", "5432")).isdecimal():
            raise WayhouseError(f"POSTGRES_PORT must be a number, and is {port!r}.")
        return Database(
            login.pop("host"),
            int(port),
            login.pop("dbname", "wayhouse"),
            login.pop("user", "wayhouse"),
            login.pop("password", ""),
            tuple(login.items()),
        )

    @property
    def demo(self) -> "Settings":
        return (
            self if self.profile == DEMO_PROFILE else Settings(DEMO_PROFILE, self.home / "demo", {})
        )

    def inbox(self, dataset: str) -> Path:
        """Made if it is missing, unless it cannot be: Compose mounts it read-only."""
        folder = self.home / "inbox" / dataset
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        return folder


def pipeline_names(project: Path = PROJECT) -> list[str]:
    return sorted(path.parent.name for path in project.glob("pipelines/*/metadata.yaml"))


def config_file() -> Path:
    """An installed package's is not to be edited, so the one in its writable copy comes first."""
    own = _home() / "project" / "io_config.yaml"
    return (own if not IS_CHECKOUT and own.exists() else PROJECT / "io_config.yaml").resolve()


def load_settings(profile: str = DEFAULT_PROFILE) -> Settings:
    if profile == DEMO_PROFILE:
        return load_settings().demo
    for folder in (Path.cwd(), PROJECT.parent):
        load_dotenv(folder / ".env", interpolate=False, encoding="utf-8-sig")
    config = config_file()
    try:
        template = _compiled(config.read_text(encoding="utf-8"))
        profiles = yaml.safe_load(template.render(env_var=_env_var))
    except (jinja2.TemplateError, yaml.YAMLError) as error:
        # Not the whole error, which quotes the line and so perhaps a password.
        raise WayhouseError(f"{config} is invalid: {getattr(error, 'problem', error)}.") from None
    if not isinstance(profiles.get(profile), dict):
        raise WayhouseError(f"{config} has no profile {profile!r}.")
    values = {
        key: str(value) for key, value in profiles[profile].items() if value not in ("", None)
    }
    return Settings(profile, _home(values.get("WAYHOUSE_HOME")), values)


def _parts_of_url(url: str) -> dict[str, str]:
    try:
        parts = parse_dsn(re.sub(r"^postgres(ql)?\+\w+://", "postgresql://", url))
    except psycopg2.Error:  # its words would quote the password
        parts = {}
    if url and "host" not in parts:
        raise WayhouseError(
            "POSTGRES_URL must be like postgresql://user:password@host:5432/dbname."
        )
    return dict(parts)


@cache
def _compiled(text: str) -> jinja2.Template:
    """Every block and every test of a run reads the settings."""
    return jinja2.Template(text)


def _home(of_profile: str | None = None) -> Path:
    return Path(of_profile or os.getenv("WAYHOUSE_HOME") or "~/.wayhouse").expanduser().resolve()


def _env_var(name: str, default: str | None = None) -> str | None:
    """Without what SQL blocks are shown, or the private server would pass for the user's own."""
    return default if name.startswith(SQL_BLOCKS_PREFIX) else os.getenv(name, default)

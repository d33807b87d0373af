"""Reads a profile of io_config.yaml, which takes its values from the environment and .env."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
import yaml
from dotenv import load_dotenv

from mage_project.storage.postgres.database import Database
from mage_project.utils.errors import WayhouseError

PROJECT = Path(__file__).parent
DEFAULT_PROFILE = "default"
DEMO_PROFILE = "demo"
"""Built in: a home and a private server of its own, whatever else is configured."""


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
        if "POSTGRES_HOST" not in self.values:
            return None
        port = self.values.get("POSTGRES_PORT", "5432")
        if not port.isdecimal():
            raise WayhouseError(f"POSTGRES_PORT must be a number, and is {port!r}.")
        return Database(
            self.values["POSTGRES_HOST"],
            int(port),
            self.values.get("POSTGRES_DBNAME", "wayhouse"),
            self.values.get("POSTGRES_USER", "wayhouse"),
            self.values.get("POSTGRES_PASSWORD", ""),
        )

    @property
    def demo(self) -> "Settings":
        return (
            self if self.profile == DEMO_PROFILE else Settings(DEMO_PROFILE, self.home / "demo", {})
        )


def pipeline_names() -> list[str]:
    return sorted(path.parent.name for path in PROJECT.glob("pipelines/*/metadata.yaml"))


def load_settings(profile: str = DEFAULT_PROFILE) -> Settings:
    if profile == DEMO_PROFILE:
        return load_settings().demo
    for folder in (Path.cwd(), PROJECT.parent):
        load_dotenv(folder / ".env", interpolate=False, encoding="utf-8-sig")
    config = (PROJECT / "io_config.yaml").resolve()
    try:
        template = jinja2.Template(config.read_text(encoding="utf-8"))
        profiles = yaml.safe_load(template.render(env_var=os.getenv))
    except (jinja2.TemplateError, yaml.YAMLError) as error:
        # Not the whole error, which quotes the line and so perhaps a password.
        raise WayhouseError(f"{config} is invalid: {getattr(error, 'problem', error)}.") from None
    if not isinstance(profiles.get(profile), dict):
        raise WayhouseError(f"{config} has no profile {profile!r}.")
    values = {
        key: str(value) for key, value in profiles[profile].items() if value not in ("", None)
    }
    home = values.get("WAYHOUSE_HOME") or os.getenv("WAYHOUSE_HOME") or "~/.wayhouse"
    return Settings(profile, Path(home).expanduser().resolve(), values)

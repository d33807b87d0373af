"""Runs dbt on the project in dbt/, with all that it writes under WAYHOUSE_HOME."""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

import yaml

from mage_project.services.dbt.launcher import run_dbt
from mage_project.settings import PROJECT, SQL_BLOCKS_PREFIX, Settings
from mage_project.storage.postgres.database import Database
from mage_project.utils.errors import WayhouseError
from mage_project.utils.locks import locked

_SWITCHES = {
    "DBT_VERSION_CHECK": "false",
    "DBT_USE_COLORS": "false",
    "DBT_LOG_LEVEL": "none",
    "DBT_LOG_LEVEL_FILE": "info",
    "DBT_LOG_FILE_MAX_BYTES": "1000000",  # dbt keeps five older logs
    "DBT_POPULATE_CACHE": "false",
    "DBT_INDIRECT_SELECTION": "buildable",  # a test needs all its models, not just one of them
}
_MOST_FAILURES = 5
_LONGEST_MESSAGE = 500


@dataclass(frozen=True)
class Outcome:
    """What became of one model, seed or test."""

    kind: str
    name: str
    status: str
    message: str


@dataclass(frozen=True)
class Dbt:
    settings: Settings
    database: Database

    @property
    def project(self) -> Path:
        return dbt_project(self.settings)

    @property
    def folder(self) -> Path:
        return self.settings.home / "dbt"

    def has_models(self, dataset: str) -> bool:
        return (self.project / "models" / dataset).is_dir()

    def other_models(self, datasets: Collection[str]) -> list[str]:
        """The paths of a user's models that are in no dataset's folder."""
        shipped = {path.name for path in (PROJECT / "dbt" / "models").iterdir()}
        return [
            f"models/{path.name}"
            for path in sorted(self.project.glob("models/[!._]*"))
            if path.name not in {*shipped, *datasets} and (path.is_dir() or path.suffix == ".sql")
        ]

    def turn(self) -> AbstractContextManager[None]:
        """dbt's folder is for one run at a time."""
        return locked(self.settings.home, "_dbt", "another run of dbt")

    def blocks_environment(self) -> dict[str, str]:
        """What dbt needs wherever it runs: in our process for it, or in a dbt block of Mage."""
        login = self.database.login
        return self.database.libpq_environment | {
            "DO_NOT_TRACK": "1",
            "DBT_TARGET_PATH": str(self.folder / "target"),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "DBT_ENV_SECRET_PASSWORD": login.pop("password"),
            **{f"{SQL_BLOCKS_PREFIX}POSTGRES_{name.upper()}": login[name] for name in login},
        }

    def checksum(self) -> str:
        """Of all that decides what a build gives, the data aside."""
        project = self.project
        digest = hashlib.sha256(json.dumps(self.variables()).encode())
        for path in sorted(project.rglob("*")):
            if path.suffix in (".sql", ".yml", ".yaml", ".csv", ".md"):
                digest.update(os.fsencode(path.relative_to(project)) + b"\0" + path.read_bytes())
        return digest.hexdigest()

    def run(self, arguments: Sequence[str], env: Mapping[str, str] = {}) -> list[Outcome]:
        """Raises if anything failed, naming it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        arguments = [*arguments, "--vars", json.dumps(self.variables())]
        with self.turn():
            report = run_dbt(arguments, {**self._environment(), **env}, self.folder)
        if report["error"]:
            raise WayhouseError(f"dbt could not run: {_one_line(report['error'])}.")
        outcomes = [Outcome(**result) for result in report["results"]]
        self._raise_failures(outcomes)
        return outcomes

    def _raise_failures(self, outcomes: Iterable[Outcome]) -> None:
        sentences = [
            f"The {outcome.kind} {outcome.name} failed: {_one_line(outcome.message)}."
            for outcome in outcomes
            if outcome.status in ("error", "fail")
        ]
        if sentences:
            advice = f"The sources are stored. dbt's log is {self.folder / 'logs' / 'dbt.log'}."
            raise WayhouseError("\n".join([*sentences[:_MOST_FAILURES], advice]))

    def _environment(self) -> dict[str, str]:
        own_copy = self.settings.values.get("MART_PROJECT")
        return (
            _SWITCHES
            | self.blocks_environment()
            | {
                "DBT_PROJECT_DIR": str(self.project),
                "DBT_PROFILES_DIR": str(PROJECT / "dbt" if own_copy else self.project),
            }
        )

    def variables(self) -> dict[str, float]:
        """MART_VARIABLES. Only numbers pass, since the values end up in SQL."""
        variables: dict[str, float] = {}
        for given in self.settings.values.get("MART_VARIABLES", "").replace(",", " ").split():
            name, _, value = given.partition("=")
            known = yaml.safe_load((self.project / "dbt_project.yml").read_bytes())["vars"]
            if name not in known:
                raise WayhouseError(f"MART_VARIABLES has {name!r}; there are {', '.join(known)}.")
            if not re.fullmatch(r"\d{1,9}(\.\d{1,4})?", value):
                raise WayhouseError(f"MART_VARIABLES must give {name} a number, not {value!r}.")
            variables[name] = float(value) if "." in value else int(value)
        return dict(sorted(variables.items()))


def dbt_project(settings: Settings) -> Path:
    """MART_PROJECT, or else the one in the user's project, or else the shipped one."""
    own = settings.values.get("MART_PROJECT")
    copy = settings.home / "project" / "dbt"
    usual = copy if (copy / "dbt_project.yml").exists() else PROJECT / "dbt"
    project = Path(own).expanduser().resolve() if own else usual
    if not (project / "dbt_project.yml").is_file():
        raise WayhouseError(f"{project} has no dbt_project.yml; check MART_PROJECT.")
    return project


def _one_line(message: str) -> str:
    """Without dbt's headings and the places in the compiled SQL."""
    noise = r"\s*((Database|Runtime) Error( in .*)?$|LINE \d+:|\^$|compiled code at|CONTEXT:)"
    lines = [line for line in message.splitlines() if not re.match(noise, line)]
    text = " ".join(lines)
    text = re.sub(r"Got (\d+) results?, configured to fail.*", r"rows that break it: \1", text)
    return shorten(text, _LONGEST_MESSAGE).rstrip(".")

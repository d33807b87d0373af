"""One run of a pipeline: its variables, read and checked."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self

from mage_project.datasets import Options
from mage_project.services.mage.environment import CALLER, Caller, settings_of
from mage_project.settings import PROJECT, Settings
from mage_project.sources.code.pipeline import PipelineCode
from mage_project.sources.rule import Choices
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.pending import Pending
from mage_project.storage.sources import digest
from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.values.months import add_months, parse_months

READING_OPTIONS = tuple(each.name for each in fields(ReadingOptions))

_MEAN_MONTH_S = 30.44 * 24 * 3600
_WHAT_TO_LOAD = (
    "service",
    "months",
    "station",
    "recordings",
    "table",
    "mirror",
    "inbox",
    "catch_up",
)
_OURS = (
    *_WHAT_TO_LOAD,
    *READING_OPTIONS,
    "sources",
    "reload",
    "force",
    "replace",
    "append",
    "build",
    "profile",
)
# Mage sets these anew for each run.
_MAGES = (
    *("block_uuid", "pipeline_uuid", "pipeline_run_id", "repo_path", "env", "event", "context"),
    *(
        "configuration",
        "ds",
        "hr",
        "trigger_name",
        "execution_partition",
        "interval_seconds",
        "retry",
    ),
)
_PLAIN = str | int | float | list | dict | None


@dataclass(frozen=True)
class Run:
    settings: Settings
    sources: tuple[str, ...] = ()
    reload: tuple[str, ...] = ()
    """The names of stored sources to read again."""
    options: Options = field(default_factory=Options)
    choices: Choices = field(default_factory=Choices)
    build: bool = True
    inbox: bool = False
    catch_up: bool = False
    is_blank: bool = False
    """No variable says what to load. The command line always does, with a list of sources."""
    is_in_notebook: bool = False
    is_served: bool = False
    """Whether the notebook or the scheduler runs it."""
    pipeline: str = ""
    project: Path = PROJECT
    callers_folder: Path | None = None
    """Where a command runs it: a folder that goes with the run, however that ends."""
    variables: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Those that are plain values."""

    @classmethod
    def of(cls, variables: Mapping[str, Any]) -> Self:
        """Takes each value as a list or as text, which is how Mage's forms hand it over."""
        settings, caller = settings_of(variables), variables.get(CALLER)
        if str(variables.get("trigger_name")).startswith("Backfill "):
            variables = {**variables, **_backfills_variables(variables)}
        is_served = "event" in variables
        sources, reload = variables.get("sources") or (), _words(variables.get("reload"))
        force, replace, append = (_is_on(variables.get(n)) for n in ("force", "replace", "append"))
        if replace and append:
            raise WayhouseError("A changed file either replaces or is appended; choose one.")
        return cls(
            settings,
            (sources,) if isinstance(sources, str) else tuple(sources),
            reload,
            options_from(variables, settings),
            Choices(force, replace, append, reread=bool(reload)),
            build=_is_on(variables.get("build", True)),
            inbox=_is_on(variables.get("inbox")),
            catch_up=_is_on(variables.get("catch_up")),
            is_blank=variables.get("sources") == "" and not any(map(variables.get, _WHAT_TO_LOAD)),
            is_in_notebook=is_served and "pipeline_run_id" not in variables,
            is_served=is_served,
            pipeline=variables.get("pipeline_uuid", ""),
            project=Path(variables.get("repo_path") or PROJECT),
            callers_folder=caller.folder if isinstance(caller, Caller) else None,
            variables={
                name: value
                for name, value in variables.items()
                if isinstance(value, _PLAIN | datetime) and name != "context"
            },
        )

    @property
    def home(self) -> Path:
        return self.settings.home

    @property
    def lake(self) -> Lake:
        return Lake(self.home)

    @property
    def pending(self) -> Pending:
        return Pending(self.lake)

    @property
    def code(self) -> PipelineCode:
        return PipelineCode(self.home, self.project, self.pipeline)

    @property
    def uses_dask(self) -> bool:
        return "DASK_SCHEDULER_ADDRESS" in self.settings.values

    def reading_options(self, code: PipelineCode) -> dict[str, str]:
        """The variables that decide what rows a file gives, as they are kept with its source.

        Of the user's own variables that the blocks use, only a checksum: one may be a secret.
        """
        options = _reading_options(self.variables) | {"table": self.options.table}
        for name in ("service", "station"):
            words = _words(self.variables.get(name))
            options[name] = words[0].lower() if len(words) == 1 else ""
        used = code.strings() & self.variables.keys() - {*_OURS, *_MAGES}
        if own := {n: self.variables[n] for n in used if isinstance(self.variables[n], _PLAIN)}:
            options["variables"] = digest(json.dumps(own, sort_keys=True, default=str))[:16]
        return {name: value for name, value in options.items() if value}

    def portable_variables(self) -> dict[str, Any]:
        """What a block gets on a Dask worker."""
        return {**self.variables, "logger": logging.getLogger("wayhouse")}


def options_from(variables: Mapping[str, Any], settings: Settings) -> Options:
    months = _words(variables.get("months"))
    stations = _words(variables.get("station"))
    return Options(
        services=tuple(word.lower() for word in _words(variables.get("service"))),
        months=tuple(parse_months(",".join(months))) if months else (),
        stations=tuple(int(s) if s.isdecimal() and len(s) < 7 else s for s in stations),
        recordings=_words(variables.get("recordings")),
        table=str(variables.get("table") or "").removeprefix("raw."),
        reading=ReadingOptions.of(_reading_options(variables)),
        mirror=_is_on(variables.get("mirror")),
        urls={key: url for key, url in settings.values.items() if _is_publishers(key)},
    )


def _reading_options(variables: Mapping[str, Any]) -> dict[str, str]:
    """Those that were given, as text."""
    given = {name: variables.get(name) for name in READING_OPTIONS}
    return {
        name: "true"
        if value is True
        else ",".join(value)
        if isinstance(value, list)
        else str(value)
        for name, value in given.items()
        if value is not None and value is not False and value not in ("", [], "false")
    }


def _backfills_variables(variables: Mapping[str, Any]) -> dict[str, Any]:
    """The months of its interval. Only the start is exact: the last interval's end is a guess."""
    start: date = variables["execution_date"]
    count = max(round((variables.get("interval_seconds") or 0) / _MEAN_MONTH_S), 1)
    months = f"{start:%Y-%m}..{add_months(start, count - 1):%Y-%m}"
    return {"months": months, "sources": (), "catch_up": False}


def _words(value: object) -> tuple[str, ...]:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
    return tuple(dict.fromkeys(word.strip() for word in text.split(",") if word.strip()))


def _is_publishers(setting: str) -> bool:
    return setting.endswith("_URL") and not setting.startswith(("SLACK_", "POSTGRES_"))


def _is_on(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")

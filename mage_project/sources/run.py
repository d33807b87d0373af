"""One run of a pipeline: its variables, read and checked."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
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
from mage_project.variables import MAGES, OURS, WHAT_TO_LOAD, is_on, paths, reading_options, words

_MEAN_MONTH_S = 30.44 * 24 * 3600
_PLAIN = str | int | float | list | dict | None


@dataclass(frozen=True)
class Run:
    settings: Settings
    sources: tuple[str, ...] = ()
    reload: tuple[str, ...] = ()
    """The names of stored sources to read again."""
    options: Options = field(default_factory=Options)
    choices: Choices = field(default_factory=Choices)
    replace_table: bool = False
    dry_run: bool = False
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
        reload = words(variables.get("reload"))
        force, replace, append = (is_on(variables, n) for n in ("force", "replace", "append"))
        replace_table = is_on(variables, "replace_table")
        if append and (replace or replace_table):
            raise WayhouseError("A file either replaces or is appended; choose one.")
        if (replace_table or variables.get("key")) and not variables.get("table"):
            raise WayhouseError("--replace-table and --key are for a table of yours; add --table.")
        has_sources = variables.get("sources", ()) not in ("", None)
        return cls(
            settings,
            paths(variables.get("sources")),
            reload,
            options_from(variables, settings),
            Choices(force, replace or replace_table, append, reread=bool(reload or replace_table)),
            replace_table=replace_table,
            dry_run=is_on(variables, "dry_run"),
            build=is_on(variables, "build", usually=True),
            inbox=is_on(variables, "inbox"),
            catch_up=is_on(variables, "catch_up"),
            is_blank=not (has_sources or reload or any(map(variables.get, WHAT_TO_LOAD))),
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

    @property
    def will_retry(self) -> bool:
        """Whether Mage tries the block again if it fails now."""
        retry = self.variables.get("retry") or {}
        return bool(retry.get("attempts", 1) <= retry.get("retries", 0))

    def reading_options(self, code: PipelineCode) -> dict[str, str]:
        """The variables that decide what rows a file gives, as they are kept with its source.

        Of the user's own variables that the blocks use, only a checksum: one may be a secret.
        """
        options = reading_options(self.variables) | {"table": self.options.table}
        options["key"] = ",".join(words(self.variables.get("key")))
        for name in ("service", "station"):
            given = words(self.variables.get(name))
            options[name] = given[0].lower() if len(given) == 1 else ""
        used = code.strings() & self.variables.keys() - {*OURS, *MAGES}
        if own := {n: self.variables[n] for n in used if isinstance(self.variables[n], _PLAIN)}:
            options["variables"] = digest(json.dumps(own, sort_keys=True, default=str))[:16]
        return {name: value for name, value in options.items() if value}

    def portable_variables(self) -> dict[str, Any]:
        """What a block gets on a Dask worker."""
        return {**self.variables, "logger": logging.getLogger("wayhouse")}


def options_from(variables: Mapping[str, Any], settings: Settings) -> Options:
    months = words(variables.get("months"))
    stations = words(variables.get("station"))
    return Options(
        services=tuple(word.lower() for word in words(variables.get("service"))),
        months=tuple(parse_months(",".join(months))) if months else (),
        stations=tuple(int(s) if s.isdecimal() and len(s) < 7 else s for s in stations),
        recordings=words(variables.get("recordings")),
        table=str(variables.get("table") or "").strip().removeprefix("raw."),
        reading=ReadingOptions.of(reading_options(variables)),
        mirror=is_on(variables, "mirror"),
        urls={key: url for key, url in settings.values.items() if _is_publishers(key)},
    )


def _backfills_variables(variables: Mapping[str, Any]) -> dict[str, Any]:
    """The months of its interval. Only the start is exact: the last interval's end is a guess."""
    start: date = variables["execution_date"]
    count = max(round((variables.get("interval_seconds") or 0) / _MEAN_MONTH_S), 1)
    months = f"{start:%Y-%m}..{add_months(start, count - 1):%Y-%m}"
    return {"months": months, "sources": (), "catch_up": False}


def _is_publishers(setting: str) -> bool:
    return setting.endswith("_URL") and not setting.startswith(("SLACK_", "POSTGRES_"))

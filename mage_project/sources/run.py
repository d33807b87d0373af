"""One run of a pipeline: its variables, read and checked."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from mage_project.datasets import Options
from mage_project.settings import DEFAULT_PROFILE, PROFILE_VARIABLE, Settings, load_settings
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.pending import WaitingRoom
from mage_project.utils.errors import WayhouseError
from mage_project.utils.values.months import add_months, parse_months

_MEAN_MONTH_S = 30.44 * 24 * 3600
_CHOICES = ("service", "months", "station", "recordings", "table", "mirror", "inbox", "catch_up")


@dataclass(frozen=True)
class Run:
    settings: Settings
    sources: tuple[str, ...] = ()
    options: Options = field(default_factory=Options)
    force: bool = False
    build: bool = True
    inbox: bool = False
    catch_up: bool = False
    is_blank: bool = False
    """No variable says what to load. The command line always does, with a list of sources."""
    is_in_notebook: bool = False
    unscheduled_pipeline: str = ""
    """Its name, where neither the notebook nor the scheduler runs it."""

    @classmethod
    def of(cls, variables: Mapping[str, Any]) -> Self:
        """Takes each value as a list or as text, which is how Mage's forms hand it over."""
        profile = variables.get("profile") or os.getenv(PROFILE_VARIABLE) or DEFAULT_PROFILE
        settings = load_settings(profile)
        if str(variables.get("trigger_name")).startswith("Backfill "):
            variables = {**variables, **_backfills_variables(variables)}
        is_served = "event" in variables
        sources = variables.get("sources") or ()
        return cls(
            settings,
            (sources,) if isinstance(sources, str) else tuple(sources),
            options_from(variables, settings),
            force=_is_on(variables.get("force")),
            build=_is_on(variables.get("build", True)),
            inbox=_is_on(variables.get("inbox")),
            catch_up=_is_on(variables.get("catch_up")),
            is_blank=variables.get("sources") == "" and not any(map(variables.get, _CHOICES)),
            is_in_notebook=is_served and "pipeline_run_id" not in variables,
            unscheduled_pipeline="" if is_served else variables.get("pipeline_uuid", ""),
        )

    @property
    def lake(self) -> Lake:
        return Lake(self.settings.home)

    @property
    def waiting_room(self) -> WaitingRoom:
        return WaitingRoom(self.lake)


def options_from(variables: Mapping[str, Any], settings: Settings) -> Options:
    months = _words(variables.get("months"))
    stations = _words(variables.get("station"))
    if not all(station.isdecimal() and len(station) < 7 for station in stations):
        raise WayhouseError(f"A station is a number such as 8, not {','.join(stations)!r}.")
    return Options(
        services=tuple(word.lower() for word in _words(variables.get("service"))),
        months=tuple(parse_months(",".join(months))) if months else (),
        stations=tuple(map(int, stations)),
        recordings=_words(variables.get("recordings")),
        table=str(variables.get("table") or "").removeprefix("raw."),
        mirror=_is_on(variables.get("mirror")),
        urls={key: url for key, url in settings.values.items() if _is_publishers(key)},
    )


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
    return setting.endswith("_URL") and "WEBHOOK" not in setting


def _is_on(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")

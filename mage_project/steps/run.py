"""One run of a pipeline: its variables, read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from mage_project.datasets import Options
from mage_project.settings import DEFAULT_PROFILE, Settings, load_settings
from mage_project.storage.lake import Lake
from mage_project.storage.waiting_room import WaitingRoom
from mage_project.utils.errors import WayhouseError
from mage_project.utils.months import parse_months


@dataclass(frozen=True)
class Run:
    settings: Settings
    sources: tuple[str, ...] = ()
    options: Options = field(default_factory=Options)
    force: bool = False
    build: bool = True

    @classmethod
    def of(cls, variables: Mapping[str, Any]) -> Self:
        """Takes each value as a list or as text, which is how Mage's forms hand it over."""
        settings = load_settings(variables.get("profile") or DEFAULT_PROFILE)
        sources = variables.get("sources") or ()
        return cls(
            settings,
            (sources,) if isinstance(sources, str) else tuple(sources),
            options_from(variables, settings),
            force=_is_on(variables.get("force")),
            build=_is_on(variables.get("build", True)),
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
        urls={key: value for key, value in settings.values.items() if key.endswith("_URL")},
    )


def _words(value: object) -> tuple[str, ...]:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
    return tuple(dict.fromkeys(word.strip() for word in text.split(",") if word.strip()))


def _is_on(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")

"""Generated Estonian air quality, as the saved CSV and as the JSON service gives it."""

import math
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from mage_project.samples.air_readings import HOUR, WINTER_TIME, readings

TALLINN = ZoneInfo("Europe/Tallinn")


class Indicator(NamedTuple):
    column: str
    decimals: int
    name: str
    formula: str
    unit: str


# In the order of the CSV's columns. The broken HTML of 66 is the service's own.
INDICATORS = {
    1: Indicator("SO2", 1, "Vääveldioksiid", "SO<sub>2</sub>", "µg/m3"),
    3: Indicator("NO2", 1, "Lämmastikdioksiid", "NO<sub>2</sub>", "µg/m3"),
    4: Indicator("CO", 2, "Süsinikoksiid", "CO", "mg/m3"),
    6: Indicator("O3", 1, "Osoon", "O<sub>3</sub>", "µg/m3"),
    21: Indicator("PM10", 1, "Peened osakesed", "PM10", "µg/m3"),
    23: Indicator("PM2.5", 1, "Eriti peened osakesed", "PM2.5", "µg/m3"),
    66: Indicator("TEMP", 1, "Temperatuur 10 m kõrgusel", "TEMP<sub>10<", "deg.C"),
    34: Indicator("TEMP", 1, "Temperatuur", "TEMP", "deg.C"),
    37: Indicator("WD10", 0, "Tuule suund", "WD<sub>10</sub>", "Deg °"),
    41: Indicator("WS10", 1, "Tuule kiirus", "WS<sub>10</sub>", "m/s"),
}
TARTU_INDICATORS = (21, 23, 4, 3, 1, 6, 37, 41, 66)
# The service sends these gases in ppb, whatever its catalogue says.
MICROGRAMS_IN_A_PPB = {1: 2.66, 3: 1.91, 6: 2.0}
# Name, longitude and latitude, indicators.
STATIONS = {
    4: ("Generated station 4", [28.18, 59.38], (1, 3, 6, 21, 23, 34)),
    5: ("Generated station 5", [24.72, 59.44], (21, 23, 3, 6, 1)),
    7: ("Generated station 7", [24.65, 59.41], (1, 3, 6, 21, 23)),
    8: ("Tartu", [26.73, 58.37], TARTU_INDICATORS),
}


def write_csv(
    folder: Path, station: int = 8, year: int = 2023, month: int = 1, *, seed: int = 0
) -> Path:
    """Write one station-month: a BOM, decimal commas, Tallinn time and the newest row first."""
    start = datetime(year, month, 1, tzinfo=TALLINN)
    end = datetime(year + month // 12, month % 12 + 1, 1, tzinfo=TALLINN)
    # The export loses the first hour of summer time, and has the repeated autumn hour only once.
    instants = [
        instant
        for instant in reversed(_hours(start, end))
        if not _starts_summer(instant) and not instant.astimezone(TALLINN).fold
    ]
    columns = {"Kuupäev": [f'"{at.astimezone(TALLINN):%Y-%m-%d %H:%M}"' for at in instants]}
    for column, decimals in {i.column: i.decimals for i in INDICATORS.values()}.items():
        columns[column] = [
            "" if math.isnan(value) else f"{value:.{decimals}f}".replace(".", ",")
            for value in readings(station, column, instants, seed)
        ]
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"air_{station}_{year}_{month}.csv"
    path.write_bytes("".join(";".join(row) + "\n" for row in rows).encode("utf-8-sig"))
    return path


def reply(
    stations: Iterable[int],
    first_day: date,
    last_day: date,
    *,
    seed: int = 0,
    indicators: Iterable[int] = TARTU_INDICATORS,
) -> list[dict[str, Any]]:
    """The reply for both days and those between, with wrong labels, false zeros and gases in ppb.

    Series are interleaved. Row n of each is n hours after 00:00 UTC+2 on the first day.
    """
    start = datetime.combine(first_day, time(), WINTER_TIME)
    instants = _hours(start, datetime.combine(last_day, time(), WINTER_TIME) + 24 * HOUR)
    series = [
        (station, indicator, readings(station, INDICATORS[indicator].column, instants, seed))
        for station, indicator in product(stations, indicators)
    ]
    rows = []
    for n, instant in enumerate(instants):
        labelled = instant + HOUR if _starts_summer(instant) else instant
        for station, indicator, values in series:
            sent = values[n] / MICROGRAMS_IN_A_PPB.get(indicator, 1)
            value = 0 if math.isnan(sent) else round(sent, INDICATORS[indicator].decimals)
            rows.append(
                {
                    "id": None,
                    "measured": f"{labelled.astimezone(TALLINN):%Y-%m-%d %H:%M:%S}",
                    "value": f"{value:g}",
                    "station": station,
                    "indicator": indicator,
                }
            )
            # The fault: each series is labelled an hour later than the last, until summer ends.
            if _is_summer(labelled):
                labelled += HOUR
    return rows


def stations_catalogue() -> dict[str, Any]:
    """The reply of `/api/station/en`."""
    features = [
        {
            "id": station,
            "geometry": {"coordinates": list(place), "type": "Point"},
            "properties": {
                "type": "URBAN",
                "name": name,
                "description": "<p>A generated station.</p>",
                "image": None,
                "airviro_code": f"S{station:02}",
                "indicators": list(indicators),
            },
            "type": "Feature",
        }
        for station, (name, place, indicators) in STATIONS.items()
    ]
    return {"features": features, "type": "FeatureCollection"}


def indicators_catalogue() -> list[dict[str, Any]]:
    """The reply of `/api/indicator/en?type=INDICATOR`."""
    return [
        {
            "id": indicator_id,
            "name": indicator.name,
            "formula": indicator.formula,
            "unit": indicator.unit,
            "description": "A generated indicator.",
        }
        for indicator_id, indicator in sorted(INDICATORS.items())
    ]


def _hours(start: datetime, end: datetime) -> list[datetime]:
    """Counted in UTC, because arithmetic in a local zone ignores clock changes."""
    start, end = start.astimezone(UTC), end.astimezone(UTC)
    return [start + n * HOUR for n in range((end - start) // HOUR)]


def _is_summer(instant: datetime) -> bool:
    return bool(instant.astimezone(TALLINN).dst())


def _starts_summer(instant: datetime) -> bool:
    return _is_summer(instant) and not _is_summer(instant - HOUR)

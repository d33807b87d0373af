"""A year of generated weather and pollution at one Estonian station."""

from datetime import datetime, timedelta, timezone
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from mage_project.samples.chance import seeded
from mage_project.samples.rhythm import peak, traffic

WINTER_TIME = timezone(timedelta(hours=2))
HOUR = timedelta(hours=1)


def readings(station: int, indicator: str, instants: list[datetime], seed: int) -> list[float]:
    """The value at each instant, NaN in a gap. The CSV and the JSON service both tell of these."""
    values = []
    for instant in instants:
        year = instant.astimezone(WINTER_TIME).year
        hour_of_year = (instant - datetime(year, 1, 1, tzinfo=WINTER_TIME)) // HOUR
        values.append(_year(station, year, seed)[indicator][hour_of_year])
    return values


@lru_cache(maxsize=8)
def _year(station: int, year: int, seed: int) -> dict[str, list[float]]:
    rng = seeded("air", station, year, seed)
    hours = np.arange(str(year), str(year + 1), dtype="datetime64[h]")
    count = len(hours)
    hour, day = np.arange(count) % 24, np.arange(count) / 24
    winter = (1 + np.cos(2 * np.pi * (day - 20) / 365)) / 2
    spring = (1 + np.cos(2 * np.pi * (day - 120) / 365)) / 2
    afternoon = peak(hour, 15, 4)

    def wander(memory_h: int) -> np.ndarray:
        return _wander(rng, count, memory_h)

    smog = _smog(rng, day)
    wind = (1.2 + 0.7 * afternoon) * np.exp(0.4 * wander(12)) * (1 - 0.6 * smog)
    stagnation = 2 / (0.6 + wind)
    stoves = winter * (0.5 + peak(hour, 20, 2.5))
    fine = (3.5 + 5 * stoves) * stagnation * np.exp(0.4 * wander(24)) + 58 * smog
    no2 = (3 + 12 * traffic(hours)) * (0.7 + 0.6 * winter) * stagnation * np.exp(0.35 * wander(6))
    ozone = 32 + 24 * spring + (34 - 26 * winter) * afternoon + 11 * wander(24) - 0.7 * no2
    series = {
        # Instrument noise takes a clean hour slightly below zero, as in the real files.
        "SO2": 0.4 * np.exp(0.6 * wander(12)) + smog + rng.normal(0, 0.1, count),
        "NO2": no2 + 25 * smog,
        "CO": 0.14 + 0.007 * fine + 0.004 * no2,
        "O3": np.maximum(ozone * (1 - 0.7 * smog), 0.5),
        "PM10": 1.1 * fine + (3 + 6 * spring) * np.exp(0.5 * wander(12)),
        "PM2.5": fine,
        "TEMP": 16 - 21 * winter + (7 - 5 * winter) * afternoon + 3 * wander(72) - 9 * smog,
        "WD10": (220 + 75 * wander(24)) % 360,
        "WS10": wind,
    }
    power_cuts = _gaps(rng, count, gaps=4)
    return {
        indicator: np.where(power_cuts | _gaps(rng, count, gaps=14), np.nan, values).tolist()
        for indicator, values in series.items()
    }


def _wander(rng: Generator, count: int, memory_h: int) -> np.ndarray:
    """Noise of unit variance that stays alike for about `memory_h` hours."""
    memory = np.exp(-np.arange(4 * memory_h) / memory_h)
    shocks = rng.normal(size=count + len(memory) - 1)
    return np.convolve(shocks, memory / np.linalg.norm(memory), mode="valid")


def _smog(rng: Generator, day: np.ndarray) -> np.ndarray:
    """From 0 to about 1 in the cold, still spells of January, February and December."""
    spells = [
        rng.uniform(0.95, 1.25) * np.exp(-0.5 * ((day - rng.uniform(first, last)) / 1.1) ** 2)
        for first, last in [(5, 26), (36, 55), (338, 360)]
    ]
    return np.max(spells, axis=0)


def _gaps(rng: Generator, count: int, gaps: int) -> np.ndarray:
    missing = np.zeros(count, dtype=bool)
    for start in rng.integers(count, size=gaps):
        missing[start : start + rng.geometric(1 / 6)] = True
    return missing

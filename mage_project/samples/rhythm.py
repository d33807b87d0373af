"""How busy a city's roads are, hour by hour."""

import numpy as np
from numpy.random import Generator


def peak(hour: np.ndarray, at: float, width: float) -> np.ndarray:
    """A bell of height 1 around an hour of the day, wrapping at midnight."""
    hours_away = (hour - at + 12) % 24 - 12
    return np.exp(-0.5 * (hours_away / width) ** 2)


def traffic(hours: np.ndarray) -> np.ndarray:
    """About 0.1 at night and 1 in the evening rush. Weekends start late and stay up late."""
    days = hours.astype("datetime64[D]")
    hour = (hours - days) / np.timedelta64(1, "h")
    weekday = 0.55 * peak(hour, 8, 1.3) + 0.5 * peak(hour, 13, 3.5) + 0.7 * peak(hour, 18, 2.2)
    weekend = 0.6 * peak(hour, 15, 4) + 0.3 * peak(hour, 0, 2)
    return 0.06 + np.where(np.is_busday(days), weekday, weekend)


def demand(rng: Generator, hours: np.ndarray) -> np.ndarray:
    """The traffic of whole days, with some days busier than others."""
    return traffic(hours) * np.repeat(rng.lognormal(0, 0.07, len(hours) // 24), 24)

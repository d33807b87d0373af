"""When and where generated taxi trips go, before any service's columns are put on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from mage_project.samples.chance import seeded, spread
from mage_project.samples.rhythm import demand, traffic
from mage_project.samples.zones import AIRPORTS, JFK, LAGUARDIA, NEWARK, mapped_zones

BATCH_ROWS = 250_000
MILES_PER_DEGREE = np.array([52.4, 69.0])
MIDTOWN = np.array([-73.98, 40.755])
# How much of a service's business starts in a zone of each kind.
PICKUP_WEIGHTS = {
    "yellow": {"Yellow Zone": 1, "Boro Zone": 0.03, "Airports": 1.5, "EWR": 0.005},
    "green": {"Yellow Zone": 0.02, "Boro Zone": 1, "Airports": 0.02, "EWR": 0.001},
    "fhv": {"Yellow Zone": 0.4, "Boro Zone": 1, "Airports": 1, "EWR": 0.1},
    "fhvhv": {"Yellow Zone": 0.8, "Boro Zone": 1, "Airports": 2, "EWR": 0.001},
}


@dataclass(frozen=True)
class Trips:
    pickup_at: np.ndarray
    seconds: np.ndarray
    pickup_zone: np.ndarray
    dropoff_zone: np.ndarray
    miles: np.ndarray

    def __len__(self) -> int:
        return len(self.miles)

    @property
    def dropoff_at(self) -> np.ndarray:
        return self.pickup_at + self.seconds.astype("timedelta64[s]")

    def touch(self, *zones: int) -> np.ndarray:
        """Whether each trip starts or ends in one of the zones."""
        return np.isin(self.pickup_zone, zones) | np.isin(self.dropoff_zone, zones)


def month_of_trips(rng: Generator, service: str, month: str, total: int) -> Iterator[Trips]:
    """The month's trips in batches, roughly in order of pickup."""
    first = np.datetime64(month, "M")
    hours = np.arange(first, first + 1, dtype="datetime64[h]")
    hourly, typical_mph = demand(rng, hours), 15 - 6 * traffic(hours)
    route_shares, route_miles = _routes(service)
    # A month of no trips is one empty batch, so that its file still has columns.
    for done in range(0, max(total, 1), BATCH_ROWS):
        count = min(BATCH_ROWS, total - done)
        hour = spread((done + np.arange(count) + rng.random(count)) / total, hourly)
        # Real files are in order only to within the hour.
        second = (hour.astype(int) * 3600 + rng.integers(3600, size=count)).astype("timedelta64[s]")
        routes = np.repeat(np.arange(route_shares.size), rng.multinomial(count, route_shares))
        rng.shuffle(routes)
        origin, destination = np.divmod(routes, len(mapped_zones()))
        miles = (route_miles[routes] * rng.lognormal(0, 0.2, count)).round(2)
        # Longer trips use faster roads.
        mph = typical_mph[hour.astype(int)] * (0.75 + miles / 9) * rng.lognormal(0, 0.22, count)
        yield Trips(
            pickup_at=(hours[0] + second).astype("datetime64[us]"),
            seconds=(45 + 3600 * miles / mph).astype(np.int64),
            pickup_zone=_some_unknown(rng, origin + 1),
            dropoff_zone=_some_unknown(rng, destination + 1),
            miles=miles,
        )


@cache
def _routes(service: str) -> tuple[np.ndarray, np.ndarray]:
    """The share of trips and the road miles for each pair of zones: near and popular ones win."""
    zones = mapped_zones()
    centres = np.array([zone.corners.mean(axis=0) - MIDTOWN for zone in zones]) * MILES_PER_DEGREE
    miles = 0.5 + 1.25 * np.linalg.norm(centres[:, None] - centres, axis=2)
    popularity = seeded("taxi zones").lognormal(0, 0.5, len(zones))
    popularity *= 0.08 + np.exp(-np.linalg.norm(centres, axis=1) / 3)
    popularity[[NEWARK - 1, JFK - 1, LAGUARDIA - 1]] = 0.15, 1.2, 0.9

    nearness = np.exp(-miles / 2.2)
    # People go to and from an airport however far it is.
    airports = [zone_id - 1 for zone_id in AIRPORTS]
    nearness[:, airports] = nearness.mean()
    nearness[airports, :] = 1
    destinations = popularity * nearness
    destinations /= destinations.sum(axis=1, keepdims=True)
    origins = popularity * [PICKUP_WEIGHTS[service][zone.service_zone] for zone in zones]
    return (origins[:, None] * destinations).ravel() / origins.sum(), miles.ravel()


def _some_unknown(rng: Generator, zone_ids: np.ndarray) -> np.ndarray:
    luck = rng.random(len(zone_ids))
    return np.select([luck < 0.004, luck < 0.005], [264, 265], zone_ids).astype(np.int32)

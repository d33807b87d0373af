"""The fares and codes of generated trips, under the names and types of TLC's 2024 files."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.random import Generator

from mage_project.samples.chance import pick
from mage_project.samples.taxi_trips import Trips
from mage_project.samples.zones import JFK, LAGUARDIA, LAST_YELLOW_ZONE, NEWARK

FLEX_FARE, CARD, CASH, NO_CHARGE, DISPUTE = range(5)
STANDARD_RATE, JFK_RATE, NEWARK_RATE = 1, 2, 3
PASSENGER_SHARES = {0: 1.1, 1: 77, 2: 14.5, 3: 3.3, 4: 1.9, 5: 1.3, 6: 0.9}
TIP_SHARES = {0: 6, 0.1: 10, 0.15: 12, 0.2: 55, 0.25: 12, 0.3: 5}
YELLOW_ZONES = range(2, LAST_YELLOW_ZONE + 1)


def yellow(rng: Generator, trips: Trips) -> pa.Table:
    count = len(trips)
    payment = pick(rng, {FLEX_FARE: 5, CARD: 78, CASH: 15, NO_CHARGE: 0.7, DISPUTE: 1.3}, count)
    # Trips booked through an app arrive without the fields that the meter records.
    unmetered = payment == FLEX_FARE
    flat_fare = trips.touch(JFK) & trips.touch(*YELLOW_ZONES)
    rate = np.select([flat_fare, trips.touch(NEWARK)], [JFK_RATE, NEWARK_RATE], STANDARD_RATE)
    charges = _meter(rng, trips, payment, rate, congestion=2.5, airport_fee=1.75)
    congestion, airport_fee = charges.pop("congestion_surcharge"), charges.pop("airport_fee")
    return pa.table(
        {
            "VendorID": pick(rng, {1: 25, 2: 75, 6: 0.01}, count).astype(np.int32),
            "tpep_pickup_datetime": trips.pickup_at,
            "tpep_dropoff_datetime": trips.dropoff_at,
            "passenger_count": pa.array(pick(rng, PASSENGER_SHARES, count), mask=unmetered),
            "trip_distance": trips.miles,
            "RatecodeID": pa.array(rate, mask=unmetered),
            "store_and_fwd_flag": _flags(rng, count, 0.004, unmetered),
            "PULocationID": trips.pickup_zone,
            "DOLocationID": trips.dropoff_zone,
            "payment_type": payment,
            **charges,
            "congestion_surcharge": pa.array(congestion, mask=unmetered),
            "Airport_fee": pa.array(airport_fee, mask=unmetered),
        }
    )


def green(rng: Generator, trips: Trips) -> pa.Table:
    count = len(trips)
    payment = pick(rng, {FLEX_FARE: 6, CARD: 65, CASH: 28, NO_CHARGE: 0.6, DISPUTE: 0.4}, count)
    unmetered = payment == FLEX_FARE
    rate = np.where(trips.touch(NEWARK), NEWARK_RATE, STANDARD_RATE)
    charges = _meter(rng, trips, payment, rate, congestion=2.75, airport_fee=0)

    def metered(values: np.ndarray) -> pa.Array:
        return pa.array(values.astype(float), mask=unmetered)

    before_ehail = ("fare_amount", "extra", "mta_tax", "tip_amount", "tolls_amount")
    return pa.table(
        {
            "VendorID": pick(rng, {1: 13, 2: 87}, count).astype(np.int32),
            "lpep_pickup_datetime": trips.pickup_at,
            "lpep_dropoff_datetime": trips.dropoff_at,
            "store_and_fwd_flag": _flags(rng, count, 0.002, unmetered).cast(pa.string()),
            "RatecodeID": metered(rate),
            "PULocationID": trips.pickup_zone,
            "DOLocationID": trips.dropoff_zone,
            "passenger_count": metered(pick(rng, PASSENGER_SHARES, count)),
            "trip_distance": trips.miles,
            **{name: charges[name] for name in before_ehail},
            "ehail_fee": pa.nulls(count, pa.float64()),
            "improvement_surcharge": charges["improvement_surcharge"],
            "total_amount": charges["total_amount"],
            "payment_type": metered(payment),
            "trip_type": metered(pick(rng, {1: 96, 2: 4}, count)),
            "congestion_surcharge": metered(charges["congestion_surcharge"]),
        }
    )


def fhv(rng: Generator, trips: Trips) -> pa.Table:
    count = len(trips)
    bases = _texts([f"B{1 + 7 * n:05}" for n in range(500)], (500 * rng.random(count) ** 3))
    # Most small bases don't report where a trip began.
    no_pickup, no_dropoff = rng.random(count) < 0.75, rng.random(count) < 0.15
    return pa.table(
        {
            "dispatching_base_num": bases,
            "pickup_datetime": trips.pickup_at,
            "dropOff_datetime": trips.dropoff_at,
            "PUlocationID": pa.array(trips.pickup_zone.astype(float), mask=no_pickup),
            "DOlocationID": pa.array(trips.dropoff_zone.astype(float), mask=no_dropoff),
            "SR_Flag": pa.nulls(count),
            "Affiliated_base_number": bases,
        }
    )


def fhvhv(rng: Generator, trips: Trips) -> pa.Table:
    count = len(trips)
    lyft = rng.random(count) < 0.27
    wait = (30 + rng.gamma(2.5, 100, count)).astype("timedelta64[s]")
    driver_early = wait * rng.uniform(0, 0.5, count)
    driver_pay = np.maximum(5.4, 1.31 * trips.miles + 0.56 * trips.seconds / 60)
    fare = driver_pay * rng.lognormal(0.3, 0.2, count)
    tipped = rng.random(count) < 0.2
    return pa.table(
        {
            "hvfhs_license_num": _texts(["HV0003", "HV0005"], lyft),
            "dispatching_base_num": _texts(["B03404", "B03406"], lyft),
            "originating_base_num": _texts(["B03404", None], lyft),
            "request_datetime": trips.pickup_at - wait,
            "on_scene_datetime": pa.array(trips.pickup_at - driver_early, mask=lyft),
            "pickup_datetime": trips.pickup_at,
            "dropoff_datetime": trips.dropoff_at,
            "PULocationID": trips.pickup_zone,
            "DOLocationID": trips.dropoff_zone,
            "trip_miles": trips.miles,
            "trip_time": trips.seconds,
            "base_passenger_fare": fare.round(2),
            "tolls": _tolls(rng, trips),
            "bcf": (0.0275 * fare).round(2),
            "sales_tax": (0.08875 * fare).round(2),
            "congestion_surcharge": 2.75 * trips.touch(*YELLOW_ZONES),
            "airport_fee": 2.5 * trips.touch(JFK, LAGUARDIA, NEWARK),
            "tips": (tipped * fare * pick(rng, TIP_SHARES, count)).round(2),
            "driver_pay": driver_pay.round(2),
            "shared_request_flag": _flags(rng, count, 0.03),
            "shared_match_flag": _flags(rng, count, 0.01),
            "access_a_ride_flag": _flags(rng, count, 0.001),
            "wav_request_flag": _flags(rng, count, 0.002),
            "wav_match_flag": _flags(rng, count, 0.09),
        }
    )


SERVICES: dict[str, Callable[[Generator, Trips], pa.Table]] = {
    service.__name__: service for service in (yellow, green, fhv, fhvhv)
}


def _meter(
    rng: Generator,
    trips: Trips,
    payment: np.ndarray,
    rate: np.ndarray,
    congestion: float,
    airport_fee: float,
) -> dict[str, np.ndarray]:
    """The 2024 tariff: $3, then 70 cents for each fifth of a mile or minute of slow traffic."""
    hour = trips.pickup_at.astype("datetime64[h]").astype(int) % 24
    fare = 3 + 0.7 * np.floor(4.2 * trips.miles + trips.seconds / 130)
    fare = np.where(payment == FLEX_FARE, fare * rng.lognormal(0, 0.15, len(trips)), fare)
    charges = {
        "fare_amount": np.where(rate == JFK_RATE, 70, fare + 20 * (rate == NEWARK_RATE)).round(2),
        "extra": np.select([(hour >= 20) | (hour < 6), hour >= 16], [1.0, 2.5]),
        "mta_tax": np.full(len(trips), 0.5),
        "tip_amount": np.zeros(len(trips)),
        "tolls_amount": _tolls(rng, trips),
        "improvement_surcharge": np.ones(len(trips)),
        "congestion_surcharge": congestion * trips.touch(*YELLOW_ZONES),
        "airport_fee": airport_fee * np.isin(trips.pickup_zone, [JFK, LAGUARDIA]),
    }
    # Cash tips are not recorded.
    tip_share = pick(rng, TIP_SHARES, len(trips)) * (payment == CARD)
    charges["tip_amount"] = (tip_share * sum(charges.values())).round(2)
    charges["total_amount"] = np.round(sum(charges.values()), 2)
    # A disputed trip is booked as a refund. Subtracting from zero avoids a negative zero.
    refund = payment == DISPUTE
    return {name: np.where(refund, 0.0 - amount, amount) for name, amount in charges.items()}


def _tolls(rng: Generator, trips: Trips) -> np.ndarray:
    return 6.94 * ((trips.miles > 7) & (rng.random(len(trips)) < 0.6))


def _flags(rng: Generator, count: int, share: float, missing: np.ndarray | None = None) -> pa.Array:
    return _texts(["N", "Y"], rng.random(count) < share, missing)


def _texts(
    choices: list[str | None], index: np.ndarray, missing: np.ndarray | None = None
) -> pa.Array:
    return pa.array(choices, pa.large_string()).take(pa.array(index.astype(int), mask=missing))

"""Generated vehicles following each other through traffic lights, by the intelligent driver model.

Each lane is a line: the drone sees it from 0 to `ROUTE_M`. Vehicles start far upstream, as far as
makes them arrive on time, so nothing has to be added or removed while the simulation runs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from mage_project.samples.chance import pick, spread

DURATION_S = 800
STEP_S = 0.4
ROUTE_M = 320
CORNER_M = ROUTE_M / 2
STOP_LINES_M = np.array([52, 252, np.inf])
CYCLE_S, RED_S = 76, 37
VEHICLES_PER_LANE = 52
APPROACH_MS = 9.0
HARSH_BRAKING_MS2 = 4.5

# Share of the traffic, length in metres, free speed in m/s, acceleration in m/s².
VEHICLE_TYPES = {
    "Car": (42, 5, 11.5, 1.7),
    "Motorcycle": (30, 2.5, 13, 2.3),
    "Taxi": (17, 5, 12, 1.8),
    "Medium Vehicle": (6, 5.83, 10.5, 1.4),
    "Heavy Vehicle": (2, 12.5, 9.5, 1.0),
    "Bus": (3, 12.5, 9.5, 1.0),
}


@dataclass(frozen=True)
class Drive:
    """One vehicle while it is in view, with its speed at every step."""

    vehicle_type: str
    lane: int
    first_step: int
    start_m: float
    speed_ms: np.ndarray


def simulate(rng: Generator, vehicles: int) -> list[Drive]:
    """Every vehicle's drive, in order of appearance."""
    lanes = max(6, vehicles // VEHICLES_PER_LANE)
    lane = np.arange(vehicles) % lanes
    types = pick(rng, {name: traits[0] for name, traits in VEHICLE_TYPES.items()}, vehicles)
    # Even a small recording has every type.
    types[: len(VEHICLE_TYPES)] = list(VEHICLE_TYPES)[:vehicles]
    _, length, free_speed, eagerness = np.reshape([VEHICLE_TYPES[t] for t in types], (-1, 4)).T
    free_speed *= rng.uniform(0.9, 1.15, vehicles)
    signal_phase = rng.uniform(0, CYCLE_S, (lanes, len(STOP_LINES_M)))
    scare_m = np.where(rng.random(vehicles) < 0.12, rng.uniform(80, 130, vehicles), np.inf)
    # A vehicle follows the one `lanes` places before it. The first of a lane follows nobody.
    leader = np.maximum(np.arange(vehicles) - lanes, 0)
    leader_length = np.where(np.arange(vehicles) < lanes, -np.inf, length[leader])

    position = -APPROACH_MS * _arrivals(rng, vehicles, lanes)
    speed = np.full(vehicles, APPROACH_MS)
    start_m = np.zeros(vehicles)
    steps_before, steps_in_view = np.zeros((2, vehicles), dtype=int)
    speeds: list[np.ndarray] = []
    while (time := len(speeds) * STEP_S) <= DURATION_S or (steps_in_view < 5).any():
        speeds.append(speed.astype(np.float32))
        start_m = np.where(steps_in_view == 0, position, start_m)
        steps_before += position < 0
        steps_in_view += (position >= 0) & (position <= ROUTE_M)

        wanted = np.minimum(free_speed * _ease(time), 5 + np.abs(position - CORNER_M) / 4)
        wanted = np.where(position < 0, APPROACH_MS, wanted)
        gap = position[leader] - leader_length - position
        # Far upstream, vehicles cruise freely unless they come close, and so keep their timing.
        gap[(position < -50) & (gap > 20)] = np.inf
        signal = np.searchsorted(STOP_LINES_M, position)
        to_line = STOP_LINES_M[signal] - position
        is_red = (time + signal_phase[lane, signal]) % CYCLE_S < RED_S
        can_stop = speed**2 < 2 * HARSH_BRAKING_MS2 * to_line
        to_red = np.where(is_red & can_stop & (to_line < 100), to_line, np.inf)
        pressure = np.maximum(_pressure(speed, speed[leader], gap), _pressure(speed, 0, to_red))
        acceleration = np.maximum(eagerness * (1 - (speed / wanted) ** 4 - pressure), -3)
        scared = (position > scare_m) & (position < scare_m + 9) & (speed > 2)
        acceleration[scared | (pressure > 5)] = -HARSH_BRAKING_MS2

        next_speed = np.maximum(speed + acceleration * STEP_S, 0)
        position = position + (speed + next_speed) / 2 * STEP_S
        speed = next_speed

    history = np.array(speeds)
    in_view = [slice(a, a + n) for a, n in zip(steps_before, steps_in_view, strict=True)]
    return [
        Drive(types[i], lane[i], steps_before[i], start_m[i], history[in_view[i], i])
        for i in np.argsort(steps_before, kind="stable")
    ]


def _rush(time: np.ndarray | float) -> np.ndarray:
    """Demand, from 0 at both ends of the recording to 1 in its middle."""
    return np.sin(np.pi * np.asarray(time) / DURATION_S) ** 2


def _ease(time: float) -> np.ndarray:
    """Drivers slow down in the rush, so that even a few dozen vehicles show congestion."""
    return 1 - 0.4 * _rush(time)


def _arrivals(rng: Generator, vehicles: int, lanes: int) -> np.ndarray:
    """When each vehicle is due, at least three seconds after the one it follows."""
    demand = 0.3 + _rush(np.arange(DURATION_S - 30))
    due = spread((np.arange(vehicles) + rng.random(vehicles)) / vehicles, demand)
    due[:1] = 0
    for vehicle in range(lanes, vehicles):
        due[vehicle] = max(due[vehicle] + rng.uniform(-4, 4), due[vehicle - lanes] + 3)
    return due


def _pressure(speed: np.ndarray, speed_ahead: np.ndarray | float, gap: np.ndarray) -> np.ndarray:
    """The urge to brake: 1 when the gap is just what the driver wants, more when it is shorter."""
    wanted_gap = 1.5 + np.maximum(speed * (1 + (speed - speed_ahead) / 3.6), 0)
    return (wanted_gap / np.maximum(gap, 0.1)) ** 2

"""A generated pNEUMA recording: simulated traffic, as a drone over Athens would report it."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from mage_project.samples.chance import seeded
from mage_project.samples.pneuma_traffic import CORNER_M, ROUTE_M, STEP_S, Drive, simulate

HEADER = "track_id; type; traveled_d; avg_speed; lat; lon; speed; lon_acc; lat_acc; time\n"
POINT_FORMAT = "%.6f; %.6f; %.4f; %.4f; %.4f; %.6f; "
FRAME_S = 0.04
FRAMES_PER_STEP = round(STEP_S / FRAME_S)
KMH_PER_MS = 3.6

# Places are complex numbers, metres east + metres north * 1j, so that turning is multiplying.
CENTRE_LAT, CENTRE_LON = 37.9835, 23.7295
METRES_PER_LAT, METRES_PER_LON = 110_996, 87_853
GRID_ANGLE = np.radians(35)
BLOCK_M = 100
BEND_M = 24
ALONG_ROUTE_M = np.arange(0, ROUTE_M + 10, 0.25)


def write_recording(
    folder: Path, name: str = "20181024_d1_0830_0900", *, vehicles: int = 60, seed: int = 0
) -> Path:
    """Write `<name>.csv`: a line for each vehicle, of about 1,700 points or 100 kB."""
    rng = seeded("pneuma", name, seed)
    area = area_of(name)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.csv"
    with path.open("w", newline="") as file:
        file.write(HEADER)
        for track_id, drive in enumerate(simulate(rng, vehicles), start=1):
            file.write(_line(rng, track_id, drive, area))
    return path


def area_of(name: str) -> complex:
    """The middle of what the named drone sees. The ten drones hover in two rows of five."""
    drone = re.search(r"_d(\d+)_", name)
    row, column = divmod(int(drone[1]) - 1, 2) if drone else (2, 0)
    return 3 * BLOCK_M * complex(column, row - 2)


def in_degrees(places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The latitudes and longitudes of places in the grid of streets."""
    turned = places * np.exp(1j * GRID_ANGLE)
    return CENTRE_LAT + turned.imag / METRES_PER_LAT, CENTRE_LON + turned.real / METRES_PER_LON


def _line(rng: Generator, track_id: int, drive: Drive, area: complex) -> str:
    speed = _at_every_frame(drive.speed_ms)
    travelled = np.concatenate([[0], np.cumsum((speed[1:] + speed[:-1]) / 2 * FRAME_S)])
    along = drive.start_m + travelled
    route, curvature = _route(drive.lane)
    sideways = complex(*rng.normal(0, 0.6, 2))
    place = area + sideways + np.interp(along, ALONG_ROUTE_M, route)
    # Measured accelerations are noisy, except at a standstill, where they print as ±0.0000.
    noise = rng.normal(0, 0.04, (2, len(speed))) * np.clip(speed, 1e-6, 1)
    points = np.column_stack(
        [
            *in_degrees(place),
            speed * KMH_PER_MS,
            np.gradient(speed, FRAME_S) + noise[0],
            speed**2 * np.interp(along, ALONG_ROUTE_M, curvature) + noise[1],
            (drive.first_step * FRAMES_PER_STEP + np.arange(len(speed))) * FRAME_S,
        ]
    )
    average_kmh = speed.mean() * KMH_PER_MS
    track = f"{track_id}; {drive.vehicle_type}; {travelled[-1]:.2f}; {average_kmh:.6f}; "
    return track + POINT_FORMAT * len(points) % tuple(points.ravel().tolist()) + "\n"


def _at_every_frame(step_speeds: np.ndarray) -> np.ndarray:
    """Fill in the frames between steps, smoothed so that the acceleration has no jumps."""
    steps = np.arange(len(step_speeds)) * FRAMES_PER_STEP
    window = np.hanning(FRAMES_PER_STEP + 1)
    margin = len(window) // 2
    speeds = np.interp(np.arange(-margin, steps[-1] + margin + 1), steps, step_speeds)
    return np.convolve(speeds, window / window.sum(), mode="valid")


@lru_cache(maxsize=64)
def _route(lane: int) -> tuple[np.ndarray, np.ndarray]:
    """Places and curvatures along a lane of a grid of three streets by three.

    It enters from one of the four sides, and halfway goes straight on or turns left or right.
    """
    side, street, turn = lane % 4, lane % 3 - 1, (0, 1, 0, -1, 0)[lane % 5]
    bend_done = np.clip((ALONG_ROUTE_M - CORNER_M) / BEND_M + 0.5, 0, 1)
    heading = turn * np.pi / 2 * bend_done
    entry = complex(-ROUTE_M / 2, street * BLOCK_M - 2)  # two metres right of the street's middle
    places = entry + np.cumsum(np.exp(1j * heading)) * ALONG_ROUTE_M[1]
    return places * 1j**side, np.gradient(heading, ALONG_ROUTE_M)

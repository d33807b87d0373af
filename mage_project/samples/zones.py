"""Generated taxi zones: the lookup and the shapes.

The airports and the two unknown zones have their real ids. The others are numbered borough by
borough, and are cells of a grid laid over it.
"""

import csv
import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

NEWARK, JFK, LAGUARDIA = 1, 132, 138
UNKNOWN_ZONES = [(264, "Unknown", "N/A", "N/A"), (265, "N/A", "Outside of NYC", "N/A")]
LAST_YELLOW_ZONE = 56

# Zone ids, then (lon, lat) of the south-west, south-east, north-east and north-west corners.
BOROUGHS = {
    "Manhattan": (
        range(2, 71),
        [(-74.025, 40.705), (-73.985, 40.700), (-73.905, 40.868), (-73.935, 40.878)],
    ),
    "Brooklyn": (
        range(71, 132),
        [(-74.030, 40.580), (-73.880, 40.580), (-73.885, 40.695), (-74.010, 40.695)],
    ),
    "Queens": (
        range(132, 201),
        [(-73.875, 40.668), (-73.730, 40.668), (-73.740, 40.770), (-73.935, 40.765)],
    ),
    "Bronx": (
        range(201, 244),
        [(-73.928, 40.802), (-73.800, 40.810), (-73.790, 40.885), (-73.880, 40.910)],
    ),
    "Staten Island": (
        range(244, 264),
        [(-74.250, 40.500), (-74.105, 40.545), (-74.060, 40.645), (-74.190, 40.640)],
    ),
}
# Borough, name, service zone, then the west, south, east and north edges.
AIRPORTS = {
    NEWARK: ("EWR", "Newark Airport", "EWR", (-74.19, 40.675, -74.155, 40.708)),
    JFK: ("Queens", "JFK Airport", "Airports", (-73.815, 40.63, -73.76, 40.665)),
    LAGUARDIA: ("Queens", "LaGuardia Airport", "Airports", (-73.888, 40.769, -73.858, 40.785)),
}


class Zone(NamedTuple):
    id: int
    borough: str
    name: str
    service_zone: str
    corners: np.ndarray


def write_lookup(folder: Path) -> Path:
    """Write `taxi_zone_lookup.csv`: 265 zones, with quoted texts and CRLF."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "taxi_zone_lookup.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["LocationID", "Borough", "Zone", "service_zone"])
        writer.writerows((z.id, z.borough, z.name, z.service_zone) for z in mapped_zones())
        writer.writerows(UNKNOWN_ZONES)
    return path


def write_shapes(folder: Path) -> Path:
    """Write `taxi_zones.geojson`: a polygon for every zone but the two unknown ones."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "taxi_zones.geojson"
    features = [_feature(zone) for zone in mapped_zones()]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


@cache
def mapped_zones() -> tuple[Zone, ...]:
    """Zones 1 to 263, in order."""
    zones = []
    for zone_id, (borough, name, service, (west, south, east, north)) in AIRPORTS.items():
        corners = np.array([(west, south), (east, south), (east, north), (west, north)])
        zones.append(Zone(zone_id, borough, name, service, corners))
    for borough, (id_range, outline) in BOROUGHS.items():
        ids = [zone_id for zone_id in id_range if zone_id not in AIRPORTS]
        cells = _cells(np.array(outline), len(ids))
        for number, (zone_id, cell) in enumerate(zip(ids, cells, strict=True), start=1):
            service = "Yellow Zone" if zone_id <= LAST_YELLOW_ZONE else "Boro Zone"
            zones.append(Zone(zone_id, borough, f"{borough} {number}", service, cell))
    return tuple(sorted(zones, key=lambda zone: zone.id))


def _cells(outline: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """Cut a quadrilateral into roughly square cells, row by row from the south."""
    south_west, south_east, north_east, north_west = outline
    slenderness = math.dist(south_west, north_west) / math.dist(south_west, south_east)
    rows = np.array_split(np.arange(count), round(math.sqrt(count * slenderness)))
    west = np.linspace(south_west, north_west, len(rows) + 1)
    east = np.linspace(south_east, north_east, len(rows) + 1)
    for row, cells in enumerate(rows):
        low = np.linspace(west[row], east[row], len(cells) + 1)
        high = np.linspace(west[row + 1], east[row + 1], len(cells) + 1)
        yield from np.stack([low[:-1], low[1:], high[1:], high[:-1]], axis=1)


def _feature(zone: Zone) -> dict[str, Any]:
    ring = np.vstack([zone.corners, zone.corners[0]]).round(6)
    lon, lat = (ring - ring[0]).T
    return {
        "type": "Feature",
        "properties": {
            "OBJECTID": zone.id,
            "Shape_Leng": round(np.hypot(np.diff(lon), np.diff(lat)).sum(), 12),
            "Shape_Area": round((lon[:-1] * lat[1:] - lon[1:] * lat[:-1]).sum() / 2, 12),
            "zone": zone.name,
            "LocationID": zone.id,
            "borough": zone.borough,
        },
        "geometry": {"type": "Polygon", "coordinates": [ring.tolist()]},
    }

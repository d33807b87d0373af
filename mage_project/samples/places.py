"""Generated places in the streets of the generated recordings: a detector, a road and an area."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from mage_project.samples.pneuma import BLOCK_M, area_of, in_degrees

# Metres east + metres north * 1j of the middle junction, along the streets.
_HALF = BLOCK_M / 2
SHAPES = {
    "Detector": ("LineString", [-_HALF - 8j, -_HALF + 8j]),
    "Main street": ("LineString", [-3 * _HALF, 3 * _HALF]),
    "Junction": (
        "Polygon",
        [_HALF * corner for corner in (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j)],
    ),
}


def write_places(folder: Path, recording: str = "20181024_d1_0830_0900") -> Path:
    """Write `places.geojson`, with places that the recording's drone sees."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "places.geojson"
    features = [_feature(name, area_of(recording)) for name in SHAPES]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


def _feature(name: str, area: complex) -> dict[str, Any]:
    kind, corners = SHAPES[name]
    lat, lon = in_degrees(area + np.array(corners))
    line = np.column_stack([lon, lat]).round(7).tolist()
    geometry = {"type": kind, "coordinates": [line] if kind == "Polygon" else line}
    return {"type": "Feature", "properties": {"name": name}, "geometry": geometry}

"""Brings shapes from any coordinate system into longitude and latitude on WGS 84."""

import json
from typing import Any

import pyproj
import shapely

from mage_project.utils.errors import Refused
from mage_project.utils.values.json_texts import json_text

_DEGREES = "OGC:CRS84"


class ToDegrees:
    def __init__(self, system: str | None) -> None:
        crs = pyproj.CRS(system) if system else None
        self._transformer = None
        self.notes: list[str] = []
        if not crs or not (crs.is_projected or crs.is_geographic):
            self.notes.append("it names no coordinate system, so its coordinates stay as they are")
        elif not crs.equals(_DEGREES, ignore_axis_order=True):
            self._transformer = pyproj.Transformer.from_crs(crs, _DEGREES, always_xy=True)
            self.notes.append(f"its geometry is converted from {crs.name} to WGS 84")

    def __call__(self, shapes: Any) -> Any:
        if not self._transformer:
            return shapes
        transform = self._transformer.transform
        return shapely.transform(shapes, transform, include_z=None, interleaved=False)


def convert_features(collection: dict[str, Any]) -> list[str]:
    """Converts GeoJSON that names a system in `crs`, as QGIS may save it. Returns notes."""
    try:
        named = collection["crs"]["properties"]
        to_degrees = ToDegrees(named.get("name") or f"EPSG:{named['code']}")
    except (LookupError, TypeError, AttributeError, pyproj.exceptions.ProjError):
        unknown = json_text(collection["crs"])[:100]
        raise Refused(f"its coordinate system {unknown} is unknown; save it in WGS 84") from None
    for feature in collection["features"] if to_degrees.notes else ():
        geometry = feature.get("geometry") if isinstance(feature, dict) else None
        if shape := shapely.from_geojson(json_text(geometry), on_invalid="ignore"):
            feature["geometry"] = json.loads(shapely.to_geojson(to_degrees(shape)))
    return to_degrees.notes

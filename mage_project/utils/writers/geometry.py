"""Finds where a result has its places: as GeoJSON in one column, or as latitude and longitude."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import shapely

from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import ResultColumn
from mage_project.utils.writers.spool import Spool

_USUAL_NAMES = ("geometry", "geom")
_LATITUDE = re.compile(r"(.*_|)lat(?:itude)?(_.*|)")
_LONGITUDES = ("lon", "lng", "long", "longitude")
_GEOJSON = r'"type"\s*:\s*"((Multi)?(Point|LineString|Polygon)|GeometryCollection)"'


@dataclass(frozen=True)
class Geometry:
    names: tuple[str, ...]
    """Of the column with GeoJSON, or of those with longitude and latitude."""

    def properties(self, spool: Spool) -> list[ResultColumn]:
        """The columns to write beside the shape. Coordinates are among them."""
        return [column for column in spool.columns if (column.name,) != self.names]

    def shapes(self, texts: pa.RecordBatch) -> np.ndarray:
        """Returns each row's shape, or None for a row that has none."""
        shapes = self._points(texts) if len(self.names) == 2 else self._parsed(texts)
        points = shapely.get_coordinates(shapes)
        if len(outside := points[(np.abs(points) > (180, 90)).any(axis=1)]):
            x, y = outside[0]
            raise WayhouseError(
                f"The point {x:.10g}, {y:.10g} in {' and '.join(self.names)} is not a longitude "
                "and a latitude in degrees."
            )
        return shapes

    def _points(self, texts: pa.RecordBatch) -> np.ndarray:
        x, y = (texts[n].cast(pa.float64()).to_numpy(zero_copy_only=False) for n in self.names)
        points: np.ndarray = shapely.points(x, y)
        points[np.isnan(x) | np.isnan(y)] = None
        return points

    def _parsed(self, texts: pa.RecordBatch) -> np.ndarray:
        values = [None if text == "null" else text for text in texts[self.names[0]].to_pylist()]
        try:
            return np.asarray(shapely.from_geojson(np.array(values, dtype=object)))
        except shapely.errors.ShapelyError as error:
            cause = str(error).strip()[:200]
            raise WayhouseError(
                f"{self.names[0]} has a value that is not a GeoJSON geometry ({cause})."
            ) from None


def find_geometry(spool: Spool) -> Geometry:
    """Takes the first of these that the result has, and refuses two of one kind."""
    for candidates in (_named_geometry, _holding_geojson, _plain_pairs, _pairs):
        found = [*candidates(spool)]
        if len(found) == 1:
            return Geometry(found[0])
        if found:
            choices = "; ".join(" and ".join(names) for names in found)
            raise WayhouseError(
                f"The result has several places in a row ({choices}); "
                "name the one to draw geometry, or lat and lon, with AS."
            )
    raise WayhouseError(
        "A map needs a column of GeoJSON, or numbers named lat and lon, and the result has neither."
    )


def _named_geometry(spool: Spool) -> Iterator[tuple[str, ...]]:
    for column in spool.columns:
        if column.name.lower() in _USUAL_NAMES and (column.is_json or column.type == "text"):
            yield (column.name,)


def _holding_geojson(spool: Spool) -> Iterator[tuple[str, ...]]:
    for name in (column.name for column in spool.columns if column.is_json):
        if any(pc.any(pc.match_substring_regex(t[name], _GEOJSON)).as_py() for t in spool.texts()):
            yield (name,)


def _plain_pairs(spool: Spool) -> Iterator[tuple[str, ...]]:
    return (pair for pair in _pairs(spool) if "_" not in pair[0])


def _pairs(spool: Spool) -> Iterator[tuple[str, ...]]:
    """Such as lon and lat, or stop_lon and stop_lat."""
    numbers = {column.name.lower(): column.name for column in spool.columns if column.is_number}
    for latitude in filter(None, map(_LATITUDE.fullmatch, numbers)):
        for word in _LONGITUDES:
            if longitude := numbers.get(f"{latitude[1]}{word}{latitude[2]}"):
                yield longitude, numbers[latitude[0]]

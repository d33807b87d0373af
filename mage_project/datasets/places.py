"""The user's own lines and polygons, at which the marts measure pNEUMA's traffic."""

from collections.abc import Iterator

import polars as pl

from mage_project.datasets import Batch, Dataset, Delivery, match_columns
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused
from mage_project.utils.readers.headers import Head, Layout
from mage_project.utils.readers.rows import PROBLEM
from mage_project.utils.readers.tabular import open_tabular

_NAME = Column(
    "name", "text", "What the marts call it.", ("name", "place", "label", "title", "id", "fid")
)
_GEOMETRY = Column("geometry", "jsonb", "GeoJSON, in longitude and latitude on WGS 84.")
_KINDS = ("LineString", "MultiLineString", "Polygon", "MultiPolygon")
_FORMATS = "give GeoJSON, a GeoPackage or a shapefile"

PLACES = Table("places", "One named line or polygon.", (_NAME, _GEOMETRY))


def parse(delivery: Delivery) -> Iterator[Batch]:
    file = open_tabular(delivery.path, _refuse_text, delivery.options.reading)
    names = {column: name for name, column in match_columns(PLACES.columns, file.names).items()}
    if _GEOMETRY not in names:
        raise Refused(f"it has no geometry; {_FORMATS}")
    if _NAME not in names:
        raise Refused("its shapes have no names; give them a field called name")
    seen: set[str] = set()
    types = dict.fromkeys(names.values(), pl.String())
    for rows in file.read(types, required=names.values()):
        places = rows.frame.with_columns(
            rows.frame[names[_NAME]].str.strip_chars().alias(_NAME.name),
            rows.frame[names[_GEOMETRY]].alias(_GEOMETRY.name),
        )
        named = places.select(_NAME.name, _GEOMETRY.name).rows()
        problems = [_problem(name, geojson, seen) for name, geojson in named]
        sound = rows.sifted(places.with_columns(pl.Series(PROBLEM, problems, pl.String)))
        kept = sound.frame.select(_NAME.name, _GEOMETRY.name)
        yield Batch({PLACES: kept}, sound.read, sound.rejects, notes=file.notes)


def _refuse_text(_: Head) -> Layout:
    raise Refused(f"it is not a map; {_FORMATS}")


def _problem(name: str, geojson: str, seen: set[str]) -> str | None:
    """Why a feature is no place. The name of one that is goes into `seen`."""
    import shapely  # slow, and every command imports the datasets

    if not name:
        return "it has no name"
    if name in seen:
        return "an earlier place has its name"
    shape = shapely.from_geojson(geojson, on_invalid="ignore")
    if shape is None or shape.is_empty:
        return "its geometry is empty or cannot be read"
    if shape.geom_type not in _KINDS:
        return f"it is a {shape.geom_type}, and not a line or a polygon"
    west, south, east, north = shape.bounds
    if not (-180 <= west <= east <= 180 and -90 < south <= north < 90):
        raise Refused(
            "its coordinates are not degrees, and it names no coordinate system; "
            "save it with one, which for a shapefile is its .prj file"
        )
    if not shape.is_valid:
        return f"its geometry is not valid ({shapely.is_valid_reason(shape)})"
    seen.add(name)
    return None


DATASET = Dataset("places", (PLACES,), parse)

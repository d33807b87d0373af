"""Writes a GeoJSON FeatureCollection, with one feature on each line."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import shapely
import simplejson

from mage_project.utils.writers.columns import ResultColumn, Rows
from mage_project.utils.writers.geometry import find_geometry
from mage_project.utils.writers.spool import Spool
from mage_project.utils.writers.typed import converted

_SPELLED = ("time", "interval", "bytea")
# It writes decimals digit for digit. JSON has no NaN or infinity, so those become null.
_ENCODER = simplejson.JSONEncoder(
    ensure_ascii=False, ignore_nan=True, default=lambda moment: moment.isoformat()
)


def write(columns: Sequence[ResultColumn], batches: Iterable[Rows], path: Path) -> int:
    spool = Spool.of(columns, batches, path.parent)
    geometry = find_geometry(spool)
    properties, separator = geometry.properties(spool), "\n"
    with path.open("w", encoding="utf-8") as file:
        file.write('{"type": "FeatureCollection", "features": [')
        for texts in spool.texts():
            values = {column.name: _values(column, texts[column.name]) for column in properties}
            for row, shape in enumerate(shapely.to_geojson(geometry.shapes(texts))):
                feature = {
                    "type": "Feature",
                    "properties": {name: each[row] for name, each in values.items()},
                    "geometry": shape and simplejson.RawJSON(shape),
                }
                file.write(separator + _ENCODER.encode(feature))
                separator = ",\n"
        file.write("\n]}\n")
    return spool.count


def _values(column: ResultColumn, texts: pa.Array) -> list[Any]:
    if column.is_json or (column.type == "numeric" and column.is_number):
        return [text and simplejson.RawJSON(text) for text in texts.to_pylist()]
    if column.type in _SPELLED:
        return list(texts.to_pylist())
    if column.type == "real" and column.is_number:  # or 0.1 would be 0.10000000149
        column = column.as_type("double precision")
    return list(converted(column, texts).to_pylist())

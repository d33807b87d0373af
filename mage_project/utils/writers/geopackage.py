"""Writes a GeoPackage of one layer, which is named after the file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import ResultColumn, Rows, free_name
from mage_project.utils.writers.geometry import Geometry, find_geometry
from mage_project.utils.writers.spool import Spool, schema_of, typed_batch

_INDEX_BYTES = 32_000_000
"""Beyond this, GDAL builds the spatial index on disk."""


def write(columns: Sequence[ResultColumn], batches: Iterable[Rows], path: Path) -> int:
    spool = Spool.of(columns, batches, path.parent)
    geometry = find_geometry(spool)
    fields = [*map(_as_field, geometry.properties(spool))]
    shape_name = free_name("geom", fields)
    schema = schema_of(fields).append(pa.field(shape_name, pa.binary()))

    def features() -> Iterator[pa.RecordBatch]:
        for texts in spool.texts():
            shapes = pa.array(shapely.to_wkb(geometry.shapes(texts), flavor="iso"), pa.binary())
            yield pa.record_batch([*typed_batch(fields, texts), shapes], schema=schema)

    pyogrio.set_gdal_config_options({"OGR_GPKG_MAX_RAM_USAGE_RTREE": _INDEX_BYTES})
    try:
        pyogrio.write_arrow(
            pa.RecordBatchReader.from_batches(schema, features()),
            path,
            layer=re.sub(r"(?i)^(?=gpkg|sqlite_)", "layer_", path.stem),  # those are reserved
            driver="GPKG",
            geometry_name=shape_name,
            geometry_type=_kind_of_shapes(geometry, spool),
            crs="EPSG:4326",
            # Older programs warn of version 1.4, which adds nothing that is used here.
            dataset_options={"VERSION": "1.2"},
            layer_options={"FID": free_name("fid", fields), "GEOMETRY_NAME": shape_name},
        )
        # GDAL writes the index last, and says nothing if that fails.
        is_whole = pyogrio.read_info(path)["capabilities"]["fast_spatial_filter"]
    except (DataLayerError, DataSourceError) as error:
        raise WayhouseError(f"{path.name} cannot be written: {error}.") from None
    if not is_whole:
        raise WayhouseError(f"{path.name} cannot be written to its end; the disk may be full.")
    return spool.count


def _as_field(column: ResultColumn) -> ResultColumn:
    """A GeoPackage has no decimals, times of day, intervals or lists."""
    if column.is_array or column.type in ("time", "interval"):
        return column.as_type("text")
    if column.type == "numeric" and not column.decimals and column.whole_digits <= 18:
        return column.as_type("bigint")
    if column.type == "numeric":
        is_exact = column.whole_digits <= 15 or column.decimals
        return column.as_type("double precision" if is_exact else "text")
    return column.as_type("double precision") if column.type == "real" else column


def _kind_of_shapes(geometry: Geometry, spool: Spool) -> str:
    """Reads them all, which also refuses a bad one before GDAL would hide the cause."""
    kinds = set()
    for texts in spool.texts():
        shapes = geometry.shapes(texts)
        numbers = 2 * shapely.get_type_id(shapes) + shapely.has_z(shapes)
        one_of_each = filter(None, dict(zip(numbers.tolist(), shapes, strict=True)).values())
        kinds |= {shape.geom_type + " Z" * shape.has_z for shape in one_of_each}
    return kinds.pop() if len(kinds) == 1 else "Unknown"

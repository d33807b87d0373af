"""Reads a layer of a GeoPackage, or a shapefile, with its geometry as GeoJSON in degrees."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from mage_project.utils.archives import is_zipped_shapefile, unpack
from mage_project.utils.errors import Refused
from mage_project.utils.files import (
    NAME_THE_ENCODING,
    SHAPEFILE_MAGIC,
    starts_with,
    with_companions,
)
from mage_project.utils.readers.formats.arrow import ArrowTable
from mage_project.utils.readers.formats.arrow_types import marked_as
from mage_project.utils.readers.formats.choosing import chosen_table
from mage_project.utils.readers.formats.coordinates import ToDegrees
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.values.notation import Hints

_FEATURES_IN_A_BATCH = 5000
_GEOMETRY = marked_as(pa.field("geometry", pa.large_string()), "arrow.json")


class MapLayer(ArrowTable):
    def __init__(self, path: Path, reading: ReadingOptions, hints: Hints) -> None:
        self.path, self.reading = path, reading
        with self._open() as (details, reader):
            schema, self._has_geometry = reader.schema, bool(details["geometry_type"])
        if self._has_geometry:
            schema = schema.set(len(schema) - 1, _GEOMETRY)
        super().__init__(schema, path.stat().st_size, reading, hints)
        self._to_degrees = ToDegrees(details["crs"])
        if self._has_geometry:
            self.notes += self._to_degrees.notes

    def batches(self) -> Iterator[pa.RecordBatch]:
        with self._open() as (_, reader):
            for batch in reader:
                try:
                    batch.validate(full=True)
                except pa.ArrowInvalid:
                    raise Refused(f"its text is not UTF-8; {NAME_THE_ENCODING}") from None
                if self._has_geometry:
                    last = batch.num_columns - 1
                    batch = batch.set_column(last, _GEOMETRY, self._geojson(batch[last]))
                yield batch

    def _geojson(self, wkb: pa.Array) -> pa.Array:
        shapes = self._to_degrees(shapely.from_wkb(wkb.to_pylist()))
        return pa.array(shapely.to_geojson(shapes), _GEOMETRY.type)

    @contextmanager
    def _open(self) -> Iterator[tuple[dict[str, Any], pa.RecordBatchReader]]:
        try:
            with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
                file, options = self._laid_out(Path(folder))
                with pyogrio.open_arrow(
                    file, batch_size=_FEATURES_IN_A_BATCH, use_pyarrow=True, **options
                ) as opened:
                    yield opened
        except UnicodeError:
            raise Refused(f"its text is not UTF-8; {NAME_THE_ENCODING}") from None
        except (DataSourceError, DataLayerError, OSError, shapely.errors.ShapelyError) as error:
            raise Refused(f"it is a map layer that is cut off or damaged ({error})") from None

    def _laid_out(self, folder: Path) -> tuple[Path, dict[str, Any]]:
        """Links the files under plain names, as GDAL reads meanings into a path."""
        if starts_with(self.path, b"SQLite"):
            (file := folder / "layers.gpkg").symlink_to(self.path.resolve())
            names = [name for name, _ in pyogrio.list_layers(file) if name != "layer_styles"]
            layer = chosen_table(names, self.reading.sheet, "layer")
            key = pyogrio.read_info(file, layer=layer)["fid_column"]
            return file, {"layer": layer, "return_fids": key != "fid"}
        shapes = self.path
        if is_zipped_shapefile(self.path):
            (folder / "unpacked").mkdir()
            files = unpack(self.path, folder / "unpacked", lambda _: True)
            layers = {each.stem: each for each in files if each.suffix.lower() == ".shp"}
            shapes = layers[chosen_table(list(layers), self.reading.sheet, "layer")]
        if not starts_with(shapes, SHAPEFILE_MAGIC):
            raise Refused(f"its {shapes.name} is not a shapefile")
        parts = {each.suffix.lower(): each for each in with_companions(shapes)[1:]}
        if missing := {".shx", ".dbf"} - parts.keys():
            raise Refused(f"it is a shapefile that lacks its {min(missing)} file")
        for suffix, part in {".shp": shapes, **parts}.items():
            (folder / f"layer{suffix}").symlink_to(part.resolve())
        encoding = self.reading.encoding or (None if ".cpg" in parts else "UTF-8")
        return folder / "layer.shp", {"encoding": encoding}

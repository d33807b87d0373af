"""The one reader that tables of every dataset go through, whatever format they come in."""

from functools import partial
from pathlib import Path

from mage_project.utils.archives import is_workbook, is_zipped_shapefile
from mage_project.utils.errors import Refused
from mage_project.utils.files import SHAPEFILE_MAGIC, first_bytes, starts_with
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.formats.arrow import ArrowFile
from mage_project.utils.readers.formats.json_tables import JsonFile, is_json_table
from mage_project.utils.readers.formats.parquet import ParquetFile
from mage_project.utils.readers.formats.parts import PartsFolder
from mage_project.utils.readers.headers import FindLayout
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.tabular_file import TabularFile
from mage_project.utils.values.notation import NO_HINTS, Hints

_NOT_READ = {
    b"PAR1": "Parquet inside gzip; unpack it",
    b"PARE": "encrypted Parquet; write it without encryption",
    b"\xd0\xcf\x11\xe0": "an xls workbook, or one with a password; save it as xlsx with none",
    b"ORC\n": "ORC; write it as Parquet",
    b"Obj\x01": "Avro; write it as Parquet",
    b"%PDF-": "a PDF document, and no table",
    b"BZh91AY": "packed with bzip2; unpack it",
    b"\xfd7zXZ": "packed with xz; unpack it",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard; unpack it",
    b"7z\xbc\xaf": "packed with 7-Zip; unpack it",
}


def open_tabular(
    path: Path,
    find_layout: FindLayout,
    reading: ReadingOptions = NO_OPTIONS,
    hints: Hints = NO_HINTS,
) -> TabularFile:
    """Opens a file by what it holds, or a folder of part files."""
    if path.is_dir():
        open_part = partial(open_tabular, find_layout=find_layout, reading=reading, hints=hints)
        return PartsFolder(path, open_part, reading, hints)
    if starts_with(path, b"PAR1"):
        return ParquetFile(path, reading, hints)
    if starts_with(path, b"ARROW1") or starts_with(path, b"\xff\xff\xff\xff"):
        return ArrowFile(path, reading, hints)
    # These two readers are slow to import.
    if is_workbook(path):
        from mage_project.utils.readers.formats.workbooks import SheetFile

        return SheetFile(path, find_layout, reading, hints)
    if is_map_layer(path):
        from mage_project.utils.readers.formats.map_layers import MapLayer

        return MapLayer(path, reading, hints)
    start = first_bytes(path)
    if what := next((what for magic, what in _NOT_READ.items() if start.startswith(magic)), None):
        raise Refused(f"it is {what}")
    if is_json_table(path, reading):
        return JsonFile(path, reading, hints)
    return DelimitedFile(path, find_layout, reading, hints)


def is_map_layer(path: Path) -> bool:
    """Whether it is a GeoPackage or a shapefile, which may be zipped."""
    return path.is_file() and (
        starts_with(path, b"SQLite format 3\0")
        or starts_with(path, SHAPEFILE_MAGIC)
        or is_zipped_shapefile(path)
    )

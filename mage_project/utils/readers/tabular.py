"""The one reader that tables of every dataset go through, whatever format they come in."""

from pathlib import Path

from mage_project.utils.files import starts_with
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.headers import FindLayout
from mage_project.utils.readers.parquet import ParquetFile

TabularFile = DelimitedFile | ParquetFile


def open_tabular(path: Path, find_layout: FindLayout) -> TabularFile:
    return ParquetFile(path) if starts_with(path, b"PAR1") else DelimitedFile(path, find_layout)

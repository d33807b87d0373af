"""Recognises a folder that is one table written in parts, as Spark, Hive, Dask and DuckDB do."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

_MARKERS = ("_SUCCESS", "_metadata", "_common_metadata")
_NO_KEY = ("__HIVE_DEFAULT_PARTITION__", "NULL", "")
_KEY_FOLDER = re.compile(r"[^=]+=.*")
_PART_NAME = re.compile(
    r"""
    part-(\d{5}|[mr]-\d{5}).*                        # Spark, Hadoop
    | (part[-.]\d+ | data_\d+ | 0\d{7})\.parquet     # pyarrow, Dask, DuckDB, Polars
    | part-\d+\.(csv|arrow|feather) | \d+\.part(\.gz)?
    | 0\d{5}_\d+(_copy_\d+)?(\.\w+)*                 # Hive
    | \d{8}_\d{6}_\d{5}_\w{5}[-_].*                  # Trino, Athena
    | \d{4}_part_\d\d(\.\w+)*                        # Redshift
    | data_\d+_\d+_\d+(\.\w+)+                       # Snowflake
    | (.*\D)?0{6}\d{6}(\.\w+)*                       # BigQuery
    | (data_)?[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}([-_]\d+)*(\.\w+)?\.parquet
    """,
    re.VERBOSE,
)
_NOT_DATA = re.compile(r"[._].*|.*(\.(crc|md|ini|db)|_\$folder\$)|readme.*|manifest", re.IGNORECASE)


def part_files(folder: Path) -> list[Path]:
    """Returns the sorted data files if the folder is one table in parts, and otherwise none."""
    try:
        files = _data_files(folder)
        if table_format(folder):
            return files
        places = [file.relative_to(folder).parts[:-1] for file in files]
        if not all(_KEY_FOLDER.fullmatch(name) for place in places for name in place):
            return []
        is_marked = any((folder / marker).is_file() for marker in _MARKERS)
    except OSError:
        return []
    are_parts = (
        place or _PART_NAME.fullmatch(file.name) for file, place in zip(files, places, strict=True)
    )
    return files if is_marked or all(are_parts) else []


def table_format(folder: Path) -> str | None:
    """Names the format of a table whose log says which of its files are still part of it."""
    if (folder / "_delta_log").is_dir():
        return "Delta"
    if any(folder.glob("metadata/*.metadata.json")):
        return "Iceberg"
    return "Hudi" if (folder / ".hoodie").is_dir() else None


def partition_values(folder: Path, file: Path) -> dict[str, str | None]:
    """Returns what the `key=value` folders above a part file say."""
    pairs = (name.split("=", 1) for name in file.relative_to(folder).parts[:-1])
    return {unquote(key): None if value in _NO_KEY else unquote(value) for key, value in pairs}


def _data_files(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if "=" in name or not _NOT_DATA.fullmatch(name)]
        files.extend(Path(parent, name) for name in names if not _NOT_DATA.fullmatch(name))
    return sorted(files)

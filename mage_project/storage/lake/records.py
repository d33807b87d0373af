"""A source's record in the lake's ledger: JSON with a checksum of its own."""

import json
import os
import zlib
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from mage_project.storage.sources import Source
from mage_project.storage.tables import Column, Table


def write_record(source: Source, path: Path) -> None:
    """Whole or not at all, and on the disk when this returns."""
    files = [_table_as_json(table) | {"crc32c": crc} for table, crc in source.checksums.items()]
    fields = json.loads(json.dumps(vars(source) | {"checksums": files}, default=str))
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps(fields | {"record_crc32": _checksum(fields)}, indent=1))
    flush_to_disk(draft)
    draft.replace(path)


def read_record(path: Path) -> Source | None:
    """None if it is missing or damaged."""
    try:
        return _parsed(path.read_bytes())
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return None


def table_from_json(fields: dict[str, Any]) -> Table:
    columns = tuple(Column(*column) for column in fields["columns"].items())
    searched_by, is_partitioned = tuple(fields["searched_by"]), fields["is_partitioned"]
    return Table(fields["name"], "", columns, searched_by, fields["schema"], is_partitioned)


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@lru_cache(4096)  # a run reads the ledger several times
def _parsed(content: bytes) -> Source:
    fields = json.loads(content)
    if fields.pop("record_crc32") != _checksum(fields):
        raise ValueError("the record is damaged")
    fields["checksums"] = {table_from_json(each): each["crc32c"] for each in fields["checksums"]}
    for name in ("read_at", "arrived_at"):
        fields[name] = datetime.fromisoformat(fields[name])
    for name in ("first_day", "last_day"):
        fields[name] = fields[name] and date.fromisoformat(fields[name])
    return Source(**fields)


def _table_as_json(table: Table) -> dict[str, Any]:
    return {
        "schema": table.schema,
        "name": table.name,
        "columns": {column.name: column.type for column in table.columns},
        "searched_by": table.searched_by,
        "is_partitioned": table.is_partitioned,
    }


def _checksum(fields: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(fields).encode())

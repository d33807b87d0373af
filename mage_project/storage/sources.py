"""A source, and the rules by which a new one is skipped, added or put in an old one's place."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused


@dataclass(frozen=True, kw_only=True)
class Version:
    """As much of a source as the rules need."""

    source_id: int
    dataset: str
    name: str
    is_named: bool
    """Whether the name is the publisher's, rather than made from the content."""
    content_key: str
    """Equal for the same bytes in the same dataset, however they are called or archived."""
    rows_loaded: int


@dataclass(frozen=True, kw_only=True)
class Source(Version):
    location: str
    sha256: str
    stamp: str
    """Stands for the file's place, size and times, so that an untouched file isn't read again."""
    rows_read: int
    rows_rejected: int
    row_counts: dict[Table, int]
    """Only the tables that have rows."""
    tallies: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        tables = [
            {
                "schema": table.schema,
                "name": table.name,
                "columns": {column.name: column.type for column in table.columns},
                "searched_by": table.searched_by,
                "rows": rows,
            }
            for table, rows in self.row_counts.items()
        ]
        return json.dumps(vars(self) | {"row_counts": tables}, indent=1)

    @classmethod
    def from_json(cls, text: str) -> Self:
        record = json.loads(text)
        row_counts = {
            Table(
                table["name"],
                "",
                tuple(Column(*column) for column in table["columns"].items()),
                tuple(table["searched_by"]),
                table["schema"],
            ): table["rows"]
            for table in record["row_counts"]
        }
        return cls(**record | {"row_counts": row_counts})


def read_source(record: Path) -> Source | None:
    try:
        return Source.from_json(record.read_text())
    except FileNotFoundError:
        return None


def is_stored_as(twin: Version, name: str | None) -> bool:
    """Whether bytes stored as `twin` need no storing under the publisher's `name`.

    They do only if `twin` has no publisher's name yet: later versions could not replace it.
    """
    return twin.is_named or name is None


def check_replacement(new: Version, old: Version | None, force: bool) -> None:
    if old and new.rows_loaded * 2 < old.rows_loaded and not force:
        raise Refused(
            f"it has {new.rows_loaded:,} rows, under half the {old.rows_loaded:,} of the "
            f"{old.name} that is stored; use --force to replace that"
        )

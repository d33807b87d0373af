"""The small table that blocks hand on: one row for each source, and never its data."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Self

import pandas as pd

from mage_project.storage.sources import Source


class Status(StrEnum):
    FOUND = "found"
    PARSED = "parsed"
    LOADED = "loaded"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    """The file's, until it is parsed; then the source's."""
    status: str = Status.FOUND
    rows_read: int = 0
    rows_loaded: int = 0
    rows_rejected: int = 0
    detail: str = ""
    dataset: str
    location: str
    path: str = ""
    source_id: int = 0
    tallies: dict[str, int] = field(default_factory=dict)
    """Shown as columns of their own."""

    @property
    def has_failed(self) -> bool:
        return self.status in (Status.REFUSED, Status.FAILED)

    def become(self, status: Status, detail: object = "") -> Self:
        return replace(self, status=status, detail=str(detail))

    def parsed_as(self, source: Source) -> Self:
        shared = ("name", "source_id", "rows_read", "rows_loaded", "rows_rejected", "tallies")
        entry = self.become(Status.PARSED, "; ".join(source.notes))
        return replace(entry, **{name: getattr(source, name) for name in shared})


_COLUMNS = [each.name for each in fields(Entry) if each.name != "tallies"]


def to_manifest(entries: Iterable[Entry]) -> pd.DataFrame:
    entries = list(entries)
    tallies = list(dict.fromkeys(name for entry in entries for name in entry.tallies))
    rows = [
        [*(getattr(entry, name) for name in _COLUMNS), *(entry.tallies.get(t, 0) for t in tallies)]
        for entry in entries
    ]
    return pd.DataFrame(rows, columns=[*_COLUMNS, *tallies]).astype({"status": str})


def from_manifest(manifest: pd.DataFrame, status: Status | None = None) -> list[Entry]:
    return [
        Entry(**{name: row.pop(name) for name in _COLUMNS}, tallies=row)
        for row in manifest.to_dict("records")
        if status in (None, row["status"])
    ]

"""What the ledgers of the warehouse and the lake record about a source."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import partial

from mage_project.storage.tables import REJECTS, Table


@dataclass(frozen=True, kw_only=True)
class Version:
    """As much of a source as its objects in a bucket are labelled with."""

    source_id: int
    dataset: str
    name: str
    is_named: bool
    """Whether the name is the publisher's, rather than made from the content."""
    content_key: str
    """Equal for the same bytes in the same dataset, however they are called or archived."""
    rows_loaded: int = 0


@dataclass(frozen=True, kw_only=True)
class Source(Version):
    """The table meta.sources describes the fields. Only the lake records the last three."""

    location: str = ""
    path: str = ""
    address_key: str = ""
    sha256: str = ""
    pipeline: str = ""
    code: str = ""
    options: dict[str, str] = field(default_factory=dict)
    rows_read: int = 0
    rows_rejected: int = 0
    rows_filtered: int = 0
    row_counts: dict[str, int] = field(default_factory=dict)
    rows_key: str = ""
    first_day: date | None = None
    last_day: date | None = None
    read_at: datetime = field(default_factory=partial(datetime.now, UTC))
    arrived_at: datetime = field(default_factory=partial(datetime.now, UTC))
    stamp: str = ""
    """Stands for the file's place, size and times, so that an untouched file isn't read again."""
    checksums: dict[Table, str] = field(default_factory=dict)
    """Of its file in each table of the lake."""
    replaced: dict[str, int] = field(default_factory=dict)
    """The names and ids of the sources whose place it took."""

    @property
    def raw_tables(self) -> list[str]:
        return [name for name in self.row_counts if name != REJECTS.full_name]

    def is_made_like(self, other: "Source") -> bool:
        """Whether both come from the same bytes, by the same code and with the same options."""
        made_from = ("content_key", "code", "options")
        return all(getattr(self, name) == getattr(other, name) for name in made_from)


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()


def source_id_of(name: str, content_key: str) -> int:
    """Needs no counter, so the lake and any warehouse agree. Spreadsheets hold its 48 bits."""
    return int(digest(name, content_key)[:12], 16)

"""One file or source on its way through a run, and what has become of it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

import polars as pl

from mage_project.storage.lake.reader import scan
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table


class Status(StrEnum):
    FOUND = "found"
    PARSED = "parsed"
    LOADED = "loaded"
    REPLACED = "replaced"
    MENDED = "mended"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    REFUSED = "refused"
    FAILED = "failed"


WRITTEN = (Status.LOADED, Status.REPLACED, Status.MENDED)


@dataclass(frozen=True)
class Step:
    """One block's turn at a source's main table."""

    block: str
    code: str
    result: Path


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    """The file's, until it is parsed; then the source's."""
    dataset: str
    location: str
    status: Status = Status.FOUND
    detail: str = ""
    path: str = ""
    address_key: str = ""
    options: dict[str, str] = field(default_factory=dict)
    """Those that it was stored with, if it is being reloaded."""
    is_example: bool = False
    """Generated, to give the notebook something to show. It is never stored."""
    source: Source | None = None
    files: dict[Table, Path] = field(default_factory=dict)
    """Its tables as they were parsed or, once it is stored, in the lake."""
    main_table: Table | None = None
    steps: tuple[Step, ...] = ()
    tallies: dict[str, int] = field(default_factory=dict)
    may_be_cut: bool = False
    may_pass: bool = False
    """Whether it failed for a cause that another try may not meet."""

    @property
    def has_failed(self) -> bool:
        return self.status in (Status.REFUSED, Status.FAILED)

    @property
    def rows_file(self) -> Path | None:
        """The main table as the last block left it, if it has been read."""
        if not self.main_table or self.has_failed or self.status == Status.SKIPPED:
            return None
        return self.steps[-1].result if self.steps else self.files[self.main_table]

    @property
    def rows(self) -> pl.LazyFrame | None:
        return scan(self.rows_file) if self.rows_file else None

    @property
    def source_id(self) -> int | None:
        return self.source.source_id if self.source else None

    @property
    def rows_read(self) -> int:
        return self.source.rows_read if self.source else 0

    @property
    def rows_loaded(self) -> int:
        return self.source.rows_loaded if self.source else 0

    @property
    def rows_rejected(self) -> int:
        return self.source.rows_rejected if self.source else 0

    @property
    def rows_filtered(self) -> int:
        return self.source.rows_filtered if self.source else 0

    def become(self, status: Status, detail: object = "") -> Self:
        return replace(self, status=status, detail=str(detail))

    def holding(self, source: Source, files: dict[Table, Path], side: tuple[Table, ...]) -> Self:
        """With these files, of which the one in raw that is no side table is the main one."""
        others = {table.name for table in side}
        main = next((t for t in files if t.schema == "raw" and t.name not in others), None)
        return replace(
            self, name=source.name, source=source, files=files, main_table=main, steps=()
        )

"""Versions that left the lake while PostgreSQL was off, and that a warehouse may still hold."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Retired:
    home: Path

    def source_ids(self) -> set[int]:
        return {int(mark.name) for mark in self._folder.glob("[0-9]*")}

    def add(self, source_id: int) -> None:
        self._folder.mkdir(exist_ok=True)
        (self._folder / str(source_id)).touch()

    def forget(self, source_id: int) -> None:
        (self._folder / str(source_id)).unlink(missing_ok=True)

    @property
    def _folder(self) -> Path:
        return self.home / "lake" / "_ledger" / "retired"

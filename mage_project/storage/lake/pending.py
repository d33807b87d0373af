"""Changes to the lake, which wait here until PostgreSQL has made them too.

    pending/<source_id>/           a source that the exporter is storing
    pending/accepted/              the one that is on its way into the lake
    pending/<source_id>.leaving    an unload has begun

So a run that is killed leaves a trace, from which the next one completes or forgets the change.
A source's changes are made under its `lock`.
"""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from mage_project.storage.lake.folder import Lake, file_in
from mage_project.storage.lake.records import flush_to_disk, read_record, write_record
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table
from mage_project.utils.locks import locked

RECORD = "source.json"
_ACCEPTED = "accepted"


@dataclass(frozen=True)
class Pending:
    lake: Lake

    @property
    def root(self) -> Path:
        return self.lake.home / "pending"

    def lock(self, name: str) -> AbstractContextManager[None]:
        return locked(self.lake.home, name, f"another run that is storing or removing {name}")

    def add(self, source: Source, folder: Path) -> dict[Table, Path]:
        """Takes over a folder with the source's files, and returns where they are now."""
        for table in source.checksums:
            flush_to_disk(file_in(folder, table))
        write_record(source, folder / RECORD)
        with self._exclusively():
            self._discard(source.source_id)
            target = folder.rename(self._folder(source.source_id))
        return {table: file_in(target, table) for table in source.checksums}

    def has(self, source_id: int) -> bool:
        return self._folder(source_id).exists()

    def accept(self, source_id: int) -> None:
        with self._exclusively():
            if (folder := self._folder(source_id)).exists():
                folder.rename(self.root / _ACCEPTED)
                self._move_accepted_in()

    def discard(self, source_id: int) -> None:
        with self._exclusively():
            self._discard(source_id)

    def arriving(self) -> list[Source]:
        """Those that are not whole are dropped."""
        arrivals = []
        with self._exclusively():
            for folder in (path for path in self.root.iterdir() if path.name.isdigit()):
                if source := read_record(folder / RECORD):
                    arrivals.append(source)
                else:
                    shutil.rmtree(folder)
        return arrivals

    def begin_leaving(self, source_id: int, name: str) -> None:
        with self._exclusively():
            self._leaving_mark(source_id).write_text(name)

    def end_leaving(self, source_id: int, name: str, is_gone: bool) -> None:
        with self._exclusively():
            held = self.lake.named(name)
            if is_gone and (held is None or held.source_id == source_id):
                self.lake.remove(name)
            self._leaving_mark(source_id).unlink(missing_ok=True)

    def leaving(self) -> dict[int, str]:
        """Their names, by id."""
        with self._exclusively():
            return {int(mark.stem): mark.read_text() for mark in self.root.glob("*.leaving")}

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        """Whoever enters first completes a move that was interrupted."""
        self.root.mkdir(parents=True, exist_ok=True)
        with locked(self.lake.home, "_lake", "another run that is changing the lake"):
            self._move_accepted_in()
            yield

    def _move_accepted_in(self) -> None:
        if (folder := self.root / _ACCEPTED).exists():
            if source := read_record(folder / RECORD):
                self.lake.move_in(source, folder / RECORD)
            shutil.rmtree(folder)

    def _discard(self, source_id: int) -> None:
        # The record goes first, so that half a folder is never taken for a source.
        (self._folder(source_id) / RECORD).unlink(missing_ok=True)
        shutil.rmtree(self._folder(source_id), ignore_errors=True)

    def _folder(self, source_id: int) -> Path:
        return self.root / str(source_id)

    def _leaving_mark(self, source_id: int) -> Path:
        return self.root / f"{source_id}.leaving"

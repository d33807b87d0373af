"""Changes to the lake wait here until PostgreSQL has made them too.

    pending/<source_id>/           a parsed source
    pending/accepted/              the one that is on its way into the lake
    pending/<source_id>.leaving    an unload has begun

So a run that is killed leaves a trace, from which the next one completes or forgets the change.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock

from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.writer import flush_to_disk, parsed_file
from mage_project.storage.sources import Source, read_source
from mage_project.storage.tables import Table

_RECORD = "source.json"
_ACCEPTED = "accepted"


@dataclass(frozen=True)
class WaitingRoom:
    lake: Lake

    def lock(self, name: str, wait: bool = True) -> BaseFileLock:
        """Keeps a source from changing while it is exported or unloaded."""
        return FileLock(self.lake.home / "locks" / f"{name}.lock", blocking=wait)

    def hold(self, source: Source, folder: Path) -> None:
        """Takes over a folder of parsed files."""
        (folder / _RECORD).write_text(source.to_json())
        flush_to_disk(folder / _RECORD)
        with self._exclusively():
            target = self._folder(source.source_id)
            if not (target / _RECORD).exists():
                self._discard(source.source_id)
                folder.rename(target)
            target.touch()

    def find(self, name: str, source_id: int) -> tuple[Source, dict[Table, Path]] | None:
        """That version with its files, whether it waits here or is in the lake."""
        with self._exclusively():
            folder = self._folder(source_id)
            if source := read_source(folder / _RECORD):
                return source, {table: parsed_file(folder, table) for table in source.row_counts}
            if (source := self.lake.named(name)) and source.source_id == source_id:
                return source, {table: self.lake.file(table, name) for table in source.row_counts}
        return None

    def accept(self, source_id: int) -> None:
        with self._exclusively():
            if (folder := self._folder(source_id)).exists():
                folder.rename(self._root / _ACCEPTED)
                self._move_accepted_in()

    def discard(self, source_id: int) -> None:
        with self._exclusively():
            self._discard(source_id)

    def arriving(self) -> list[tuple[Source, float]]:
        """The parsed sources, each with the time at which it came. Broken ones are dropped."""
        arrivals = []
        with self._exclusively():
            for folder in (path for path in self._root.iterdir() if path.name.isdigit()):
                if source := read_source(folder / _RECORD):
                    arrivals.append((source, folder.stat().st_mtime))
                else:
                    shutil.rmtree(folder)
        return arrivals

    def begin_leaving(self, source: Source) -> None:
        self._leaving_mark(source).write_text(source.name)

    def end_leaving(self, source: Source, is_gone: bool) -> None:
        with self._exclusively():
            if is_gone and self.lake.named(source.name) == source:
                self.lake.remove(source)
            self._leaving_mark(source).unlink(missing_ok=True)

    def leaving(self) -> list[Source]:
        with self._exclusively():
            marked = {m: self.lake.named(m.read_text()) for m in self._root.glob("*.leaving")}
            for mark, source in marked.items():
                if not source or mark != self._leaving_mark(source):
                    mark.unlink(missing_ok=True)
            return [source for mark, source in marked.items() if source and mark.exists()]

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        """Whoever enters first completes a move that was interrupted."""
        self._root.mkdir(parents=True, exist_ok=True)
        with self.lock("_lake"):
            self._move_accepted_in()
            yield

    def _move_accepted_in(self) -> None:
        folder = self._root / _ACCEPTED
        if source := read_source(folder / _RECORD):
            self.lake.move_in(source, folder / _RECORD)
        shutil.rmtree(folder, ignore_errors=True)

    def _discard(self, source_id: int) -> None:
        # The record goes first, so that half a folder is never taken for a source.
        (self._folder(source_id) / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(self._folder(source_id), ignore_errors=True)

    @property
    def _root(self) -> Path:
        return self.lake.home / "pending"

    def _folder(self, source_id: int) -> Path:
        return self._root / str(source_id)

    def _leaving_mark(self, source: Source) -> Path:
        return self._root / f"{source.source_id}.leaving"

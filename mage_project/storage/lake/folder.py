"""The Parquet lake.

lake/<table>/source_name=<name>/data.parquet   one file, so that a rename replaces it whole
lake/_ledger/<name>.json                       what the source is
lake/_index/<key>                              its name, by content key and by stamp
staging/<name>/                                files that a dataset writes beside its tables

Only the waiting room changes it.
"""

import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mage_project.storage.format import STORAGE_FORMAT, check_format
from mage_project.storage.lake.writer import flush_to_disk, parsed_file
from mage_project.storage.sources import Source, read_source
from mage_project.storage.tables import Table

PARTITION_KEY = "source_name"
STAGING = "staging"


@dataclass(frozen=True)
class Lake:
    home: Path

    @property
    def root(self) -> Path:
        return self.home / "lake"

    def prepare(self) -> None:
        version = self.root / "_format"
        found = version.read_text() if version.exists() else ""
        check_format(int(found or 0), f"The lake in {self.root}")
        for folder in ("_ledger", "_index"):
            (self.root / folder).mkdir(parents=True, exist_ok=True)
        if not found:
            version.write_text(f"{STORAGE_FORMAT}\n")

    def sources(self) -> list[Source]:
        records = sorted(self.root.glob("_ledger/*.json"))
        return [source for record in records if (source := read_source(record))]

    def named(self, name: str) -> Source | None:
        return read_source(self._record(name))

    def holding(self, key: str) -> Source | None:
        """The source with this content key or stamp."""
        with suppress(FileNotFoundError):
            source = self.named((self.root / "_index" / key).read_text())
            if source and key in (source.content_key, source.stamp):
                return source
        return None

    def file(self, table: Table, name: str) -> Path:
        return self.root / table.folder / f"{PARTITION_KEY}={name}" / "data.parquet"

    def is_whole(self, source: Source) -> bool:
        return all(self.file(table, source.name).exists() for table in source.row_counts)

    def staging(self, name: str) -> Path:
        return self.home / STAGING / name

    def move_in(self, source: Source, record: Path) -> None:
        """From the folder of `record`, which goes last. Every step can be repeated."""
        twin, old = self.holding(source.content_key), self.named(source.name)
        if twin and twin.name != source.name:
            self.remove(twin)
        for table in source.row_counts:
            if (parsed := parsed_file(record.parent, table)).exists():
                target = self.file(table, source.name)
                target.parent.mkdir(parents=True, exist_ok=True)
                flush_to_disk(parsed.replace(target).parent)
        if old:
            self._remove_files(old, but_for=[table.name for table in source.row_counts])
        for staged in record.parent.glob(f"{STAGING}/*"):
            self.staging(source.name).mkdir(parents=True, exist_ok=True)
            staged.replace(self.staging(source.name) / staged.name)
        for key in (source.content_key, source.stamp):
            (self.root / "_index" / key).write_text(source.name)
        record.replace(self._record(source.name))

    def remove(self, source: Source) -> None:
        self._remove_files(source)
        shutil.rmtree(self.staging(source.name), ignore_errors=True)
        self._record(source.name).unlink(missing_ok=True)

    def _remove_files(self, source: Source, but_for: Collection[str] = ()) -> None:
        for table in source.row_counts:
            if table.name not in but_for:
                shutil.rmtree(self.file(table, source.name).parent, ignore_errors=True)
        for key in (source.content_key, source.stamp):
            (self.root / "_index" / key).unlink(missing_ok=True)

    def _record(self, name: str) -> Path:
        return self.root / "_ledger" / f"{name}.json"

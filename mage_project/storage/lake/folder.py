"""The lake's folder. Only pending.py changes it.

lake/<table>/source_name=<name>/data.parquet   one file, so that a rename replaces it whole
lake/_ledger/<name>.json                       what the source is, with its files' checksums
lake/_ledger/retired/<source_id>               unloaded or replaced while PostgreSQL was off
staging/<name>/                                files that a dataset writes beside its tables
"""

import base64
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import google_crc32c

from mage_project.storage.drift import Ledger
from mage_project.storage.format import STORAGE_FORMAT, check_format
from mage_project.storage.lake.records import flush_to_disk, read_record
from mage_project.storage.sources import Source
from mage_project.storage.tables import LAKE_KEY, Table
from mage_project.utils.errors import WayhouseError

STAGING = "staging"


@dataclass(frozen=True)
class Lake:
    home: Path

    @property
    def root(self) -> Path:
        return self.home / "lake"

    def storage_format(self) -> int | None:
        """None if there is no lake yet. A newer format than ours is an error."""
        file = self.root / "_format"
        if not (found := file.read_bytes().strip() if file.exists() else b""):
            return None
        if not found.isdigit():
            raise WayhouseError(f"{file} is damaged; it should hold the number {STORAGE_FORMAT}.")
        check_format(int(found), f"The lake in {self.root}")
        return int(found)

    def set_format(self) -> None:
        (self.root / "_ledger").mkdir(parents=True, exist_ok=True)
        (self.root / "_format").write_text(f"{STORAGE_FORMAT}\n")

    def ledger(self) -> Ledger:
        unloaded = {
            int(mark.name): _time_of(mark) for mark in self.root.glob("_ledger/retired/[0-9]*")
        }
        return Ledger({source.name: source for source in self.sources()}, unloaded)

    def sources(self) -> list[Source]:
        records = sorted(self.root.glob("_ledger/*.json"))
        return [source for record in records if (source := read_record(record))]

    def named(self, name: str) -> Source | None:
        return read_record(self.record(name))

    def without_records(self) -> set[str]:
        """The names of sources whose files are here, and whose record is lost or damaged."""
        names = {folder.name.partition("=")[2] for folder in self.root.glob(f"*/{LAKE_KEY}=*")}
        names |= {record.stem for record in self.root.glob("_ledger/*.json")}
        return names - {source.name for source in self.sources()}

    def record(self, name: str) -> Path:
        return self.root / "_ledger" / f"{name}.json"

    def file(self, table: Table, name: str) -> Path:
        return self.root / table.folder / f"{LAKE_KEY}={name}" / "data.parquet"

    def files(self, source: Source) -> dict[Table, Path]:
        return {table: self.file(table, source.name) for table in source.checksums}

    def damage(self, source: Source) -> str:
        """What is wrong with the source's files, if anything."""
        for table, path in self.files(source).items():
            try:
                if checksum_of(path) != source.checksums[table]:
                    return f"its file in the lake's {table.folder} is damaged"
            except FileNotFoundError:
                return f"its file in the lake's {table.folder} is missing"
        return ""

    def staging(self, name: str) -> Path:
        return self.home / STAGING / name

    def move_in(self, source: Source, record: Path) -> None:
        """From the folder of `record`, which goes last. Every step can be repeated."""
        for name, source_id in source.replaced.items():
            if name != source.name and (old := self.named(name)) and old.source_id == source_id:
                self.remove(name)
        for table, target in self.files(source).items():
            if (arriving := file_in(record.parent, table)).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                flush_to_disk(arriving.replace(target).parent)
        self._remove_files(source.name, but_for=[table.folder for table in source.checksums])
        for staged in record.parent.glob(f"{STAGING}/*"):
            self.staging(source.name).mkdir(parents=True, exist_ok=True)
            staged.replace(self.staging(source.name) / staged.name)
        self.record(source.name).parent.mkdir(exist_ok=True)
        record.replace(self.record(source.name))

    def remove(self, name: str) -> None:
        self._remove_files(name)
        shutil.rmtree(self.staging(name), ignore_errors=True)
        self.record(name).unlink(missing_ok=True)

    def note_unloaded(self, source_id: int) -> None:
        """For a warehouse that may still hold the source."""
        mark = self.root / "_ledger" / "retired" / str(source_id)
        mark.parent.mkdir(exist_ok=True)
        mark.write_text(datetime.now(UTC).isoformat())

    def _remove_files(self, name: str, but_for: Collection[str] = ()) -> None:
        for table in self.root.iterdir():
            if table.name not in but_for and (folder := table / f"{LAKE_KEY}={name}").is_dir():
                shutil.rmtree(folder)


def file_in(folder: Path, table: Table) -> Path:
    """Where a table's rows lie in a folder that holds one source."""
    return folder / f"{table.folder}.parquet"


def checksum_of(path: Path) -> str:
    """CRC32C in base 64, as Google Cloud Storage states it."""
    checksum = google_crc32c.Checksum()
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            checksum.update(chunk)
    return base64.b64encode(checksum.digest()).decode()


def _time_of(mark: Path) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(mark.read_text())
    return datetime.fromtimestamp(mark.stat().st_mtime, UTC)

"""Brings a lake of format 1 to format 2. The Parquet files stay; their records say more."""

import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.storage.lake.folder import Lake, checksum_of, file_in
from mage_project.storage.lake.pending import RECORD, Pending
from mage_project.storage.lake.reader import rows_key
from mage_project.storage.lake.records import read_record, table_from_json, write_record
from mage_project.storage.sources import Source, digest
from mage_project.storage.tables import REJECTS, Table
from mage_project.utils.console import progress
from mage_project.utils.files import plain_stem

Complete = Callable[[Source, Mapping[Table, Path]], Source]
"""Adds what only the source's dataset can tell from its files."""

_KEPT = (
    *("source_id", "dataset", "name", "is_named", "content_key", "location", "sha256", "stamp"),
    *("rows_read", "rows_loaded", "rows_rejected"),
)


def migrate_lake(lake: Lake, loaded_at: Mapping[int, datetime], complete: Complete) -> None:
    """Each record is replaced whole and the format is set last, so this can be repeated."""
    records = [*lake.root.glob("_ledger/*.json"), *Pending(lake).root.glob(f"*/{RECORD}")]
    downloads = sorted(lake.home.glob("downloads/*/[!.]*"), key=lambda file: file.stat().st_mtime)
    by_stem = {plain_stem(file.name): file for file in downloads}
    with progress("Upgrading the lake", len(records)) as advance:
        for record in records:
            # A record that is damaged stays so, for `doctor` to name.
            with suppress(ValueError, KeyError, TypeError):
                if not read_record(record):
                    source, files = _read_format_1(lake, record, loaded_at, by_stem)
                    write_record(_with_checksums(source, files, complete), record)
            advance()
    shutil.rmtree(lake.root / "_index", ignore_errors=True)
    lake.set_format()


def _read_format_1(
    lake: Lake, record: Path, loaded_at: Mapping[int, datetime], downloads: Mapping[str, Path]
) -> tuple[Source, dict[Table, Path]]:
    fields = json.loads(record.read_bytes())
    name, location = fields["name"], fields["location"]
    counts = {
        table_from_json(each | {"is_partitioned": False}): each["rows"]
        for each in fields["row_counts"]
    }
    written_at = datetime.fromtimestamp(record.stat().st_mtime, UTC)
    download = downloads.get(name.lower()) or downloads.get(plain_stem(Path(location).name))
    source = Source(
        **{key: fields[key] for key in _KEPT},
        path=str(download or "") if "://" in location else location,
        address_key=digest(location),
        pipeline=fields["dataset"],
        row_counts={table.full_name: rows for table, rows in counts.items()},
        read_at=loaded_at.get(fields["source_id"], written_at),
        arrived_at=loaded_at.get(fields["source_id"], written_at),
    )
    pending = {table: file_in(record.parent, table) for table in counts}
    return source, {t: path if path.exists() else lake.file(t, name) for t, path in pending.items()}


def _with_checksums(source: Source, files: Mapping[Table, Path], complete: Complete) -> Source:
    """A file that is lost or cut gets no checksum, and so counts as damaged."""
    whole = {
        table: path
        for table, path in files.items()
        if _row_count(path) == source.row_counts[table.full_name]
    }
    checksums = {table: checksum_of(whole[table]) if table in whole else "" for table in files}
    source = complete(replace(source, checksums=checksums), whole)
    rows = (path for table, path in whole.items() if table.schema != REJECTS.schema)
    return replace(source, rows_key=rows_key(source.options.get("table", ""), rows))


def _row_count(path: Path) -> int | None:
    with suppress(OSError, pa.ArrowException):
        return int(pq.read_metadata(path).num_rows)
    return None

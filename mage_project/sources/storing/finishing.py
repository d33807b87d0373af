"""Makes a source's folder as the lake is to have it, and completes its record from the files."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq

from mage_project.datasets import Dataset
from mage_project.sources.entries import Entry
from mage_project.sources.stored.days import with_days
from mage_project.sources.transforming.conform import conform
from mage_project.storage.lake.folder import STAGING, checksum_of
from mage_project.storage.lake.reader import read_frames, rows_key
from mage_project.storage.sources import Source
from mage_project.storage.tables import REJECTS, Table


def seal(source: Source, files: Mapping[Table, Path], dataset: Dataset | None) -> Source:
    """Readies a source's folder for the lake: adds the dataset's extra files, and the checksums."""
    path = next(iter(files.values()))
    if dataset and dataset.write_extra_files and "table" not in source.options:
        (staging := path.parent / STAGING).mkdir()
        dataset.write_extra_files(read_frames(path), staging)
    return replace(source, checksums={table: checksum_of(path) for table, path in files.items()})


def finished(
    entry: Entry, source: Source, dataset: Dataset, folder: Path
) -> tuple[Source, dict[Table, Path]]:
    """The source's files as they are to be stored, and the source with their counts."""
    folder.mkdir()
    files = conform(entry, dataset, source.source_id, folder)
    counts = {table.full_name: pq.read_metadata(path).num_rows for table, path in files.items()}
    loaded, counted = next(iter(counts.values())), next(iter(files.values()))
    source = replace(
        source,
        row_counts=counts,
        rows_loaded=loaded,
        rows_filtered=source.rows_read - source.rows_rejected - loaded,
        rows_key=rows_key(
            source.options.get("table", ""), [p for t, p in files.items() if t != REJECTS]
        ),
    )
    return with_days(source, counted, "" if "table" in source.options else dataset.dated_by), files

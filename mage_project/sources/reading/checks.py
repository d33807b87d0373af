"""What the blocks' tests ask of a manifest."""

from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from mage_project.sources.entries import Entry, Status, from_manifest
from mage_project.sources.run import Run


def missing_files(manifest: pd.DataFrame) -> list[str]:
    found = from_manifest(manifest, Status.FOUND)
    return [entry.path for entry in found if not Path(entry.path).exists()]


def unaccounted_sources(manifest: pd.DataFrame, run: Run) -> list[str]:
    """Those whose Parquet files do not hold every row that was read, as a row or as a reject."""

    def has_lost_rows(entry: Entry) -> bool:
        with run.waiting_room.lock(entry.name):
            if not (found := run.waiting_room.find(entry.name, entry.source_id)):
                return False  # another run has replaced it, which the exporter will say
            counted, *others = found[1].items()
            files = [counted[1], *(path for table, path in others if table.schema == "meta")]
            return entry.rows_read != sum(pq.read_metadata(path).num_rows for path in files)

    return [entry.name for entry in from_manifest(manifest, Status.PARSED) if has_lost_rows(entry)]

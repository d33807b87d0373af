"""What the rule for sources needs to know about rows."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from mage_project.datasets import Dataset
from mage_project.sources.stored.stock import lake_damage
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.reader import read_frames
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.sources import Source
from mage_project.storage.tables import REJECTS, SOURCE_ID, Table


def fits_name(dataset: Dataset, name: str, source: Source) -> bool:
    """Whether the middle of the source's days lies in the month that the name gives, if any."""
    if not (named := dataset.options_of(name)) or not source.first_day or not source.last_day:
        return True
    middle = source.first_day + (source.last_day - source.first_day) / 2
    return middle.replace(day=1) in named.months


def share_kept(new: Mapping[Table, Path], lake: Lake, stored: Source) -> float:
    """The share of the stored source's rows that the new files have too, in any order."""
    if lake_damage(stored, lake) or not (held := lake.named(stored.name)):
        return 0
    new_files = {table.full_name: path for table, path in new.items()}
    old_files = {
        t.full_name: path for t, path in lake.files(held).items() if t.schema != REJECTS.schema
    }
    shared = sum(
        _shared(path, new_files[name]) for name, path in old_files.items() if name in new_files
    )
    return shared / max(sum(held.row_counts[name] for name in old_files), 1)


def _shared(old: Path, new: Path) -> int:
    """By the columns that both fill, so that a file that has gained one still has its rows."""
    filled = [set(filled_columns(pq.read_metadata(path))) for path in (old, new)]
    if not (names := sorted(filled[0] & filled[1] - {SOURCE_ID.name})):
        return 0
    old_types, new_types = (
        pl.DataFrame(pq.read_schema(p).empty_table()).schema for p in (old, new)
    )
    types = {name: _common(old_types[name], new_types[name]) for name in names}
    (old_hashes, old_counts), (new_hashes, new_counts) = (_hashes(p, types) for p in (old, new))
    _, in_old, in_new = np.intersect1d(old_hashes, new_hashes, True, return_indices=True)
    return int(np.minimum(old_counts[in_old], new_counts[in_new]).sum())


def _common(one: pl.DataType, other: pl.DataType) -> pl.DataType:
    if one == other:
        return one
    if one.is_temporal() and other.is_temporal():
        return pl.Datetime("us")
    return pl.Float64() if one.is_numeric() and other.is_numeric() else pl.String()


def _hashes(path: Path, types: dict[str, pl.DataType]) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct row's hash, and how often it is there."""
    frames = (
        pl.DataFrame([each.cast(types[each.name], strict=False) for each in frame])
        for frame in read_frames(path, [*types])
    )
    hashes = np.concatenate([frame.hash_rows().to_numpy() for frame in frames])
    return np.unique(hashes, return_counts=True)

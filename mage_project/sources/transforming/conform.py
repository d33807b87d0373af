"""Brings what the blocks made of a source into the shape of its tables, or says why not."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from mage_project.datasets import Dataset
from mage_project.sources.entries import Entry
from mage_project.sources.transforming.casting import cast_exactly
from mage_project.storage.column_types import storable
from mage_project.storage.lake.folder import file_in
from mage_project.storage.lake.reader import read_frames
from mage_project.storage.lake.writer import RowWriter
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.tables import parts
from mage_project.storage.tables import LONGEST_NAME_BYTES, REJECTS, SOURCE_ID, Column, Table
from mage_project.utils.errors import Refused


def conform(entry: Entry, dataset: Dataset, source_id: int, folder: Path) -> dict[Table, Path]:
    """Fills `folder` with a file for each table. The first table is the one whose rows count."""
    assert entry.source
    own_table, main = entry.source.options.get("table", ""), entry.main_table
    if own_table and not main:
        raise Refused("it has no rows of the kind that can go into a table of yours")
    files: dict[Table, Path] = {}
    is_changed = main is not None and entry.rows_file != entry.files[main]
    for table, path in entry.files.items():
        if table == main and entry.rows_file:
            try:
                target = _target(entry.rows_file, table, own_table)
                files[target] = _put(entry.rows_file, target, source_id, folder, is_changed)
            except Refused as cause:
                raise _blamed(entry, own_table, cause) from None
        elif table == REJECTS or not own_table:
            files[table] = _put(path, table, source_id, folder)
    if is_changed and dataset.counted_by and not own_table:
        _drop_childless(files, dataset.counted_by, entry, source_id)
    return files


def _target(rows: Path, declared: Table, own_table: str) -> Table:
    """The declared table with any new columns, or else the user's with the columns of the rows."""
    given = pl.DataFrame(pq.read_schema(rows).empty_table()).drop(SOURCE_ID.name)
    known = {column.name: column for column in declared.columns}
    if (
        own_table
    ):  # a column that has kept its type keeps its declaration, which tells JSON from text
        known = {n: c for n, c in known.items() if n in given and c.dtype == given[n].dtype}
    elif missing := [name for name in known if name not in given]:
        raise Refused(
            f"it lacks the column {missing[0]} of {declared.full_name}; keep that column, or send "
            "results of another shape to a table of your own with --table"
        )
    new = {c.name: _new_column(c) for c in given if c.name not in known}
    if not own_table:
        return replace(declared, columns=(*declared.columns, *new.values()))
    columns = tuple((known | new)[name] for name in given.columns)
    is_large = pq.read_metadata(rows).num_rows >= parts.ROWS_FOR_A_PART
    return Table(own_table, "", columns, is_partitioned=is_large)


def _new_column(values: pl.Series) -> Column:
    name = values.name
    if not name or len(name.encode()) > LONGEST_NAME_BYTES or "\0" in name:
        raise Refused(f"its column {name!r} needs a name of 1 to {LONGEST_NAME_BYTES} bytes")
    return Column(name, storable(values)[0])


def _put(rows: Path, table: Table, source_id: int, folder: Path, is_changed: bool = False) -> Path:
    """A file that is as it should be is taken as it is, so that the lake is written once."""
    target, metadata = file_in(folder, table), pq.read_metadata(rows)
    if metadata.schema.to_arrow_schema() == table.arrow_schema and _is_of(metadata, source_id):
        if is_changed:
            _check_text(rows, table)
        try:
            os.link(rows, target)
        except OSError:  # not every file system has hard links
            shutil.copyfile(rows, target)
    else:
        _write(_cast(rows, table), table, source_id, target)
    return target


def _is_of(metadata: pq.FileMetaData, source_id: int) -> bool:
    if not metadata.num_rows:
        return True
    return bool(metadata.row_group(0).column(metadata.num_columns - 1).statistics.min == source_id)


def _cast(rows: Path, table: Table, names: list[str] | None = None) -> Iterator[pl.DataFrame]:
    columns = [column for column in table.columns if names is None or column.name in names]
    first_row = 1
    for frame in read_frames(rows, [column.name for column in columns]):
        yield pl.DataFrame([cast_exactly(frame[each.name], each, first_row) for each in columns])
        first_row += frame.height


def _check_text(rows: Path, table: Table) -> None:
    """Text of the right type can still hold what PostgreSQL cannot take."""
    filled = filled_columns(pq.read_metadata(rows))
    if names := [c.name for c in table.columns if c.dtype == pl.String and c.name in filled]:
        for _ in _cast(rows, table, names):
            pass


def _write(frames: Iterator[pl.DataFrame], table: Table, source_id: int, path: Path) -> None:
    with RowWriter(path, table.arrow_schema, source_id) as writer:
        for frame in frames:
            writer.add(frame)


def _blamed(entry: Entry, own_table: str, cause: Refused) -> Refused:
    """Names the first of the blocks that each passed on the fault."""
    assert entry.main_table
    culprit = None
    for step in reversed(entry.steps):
        try:
            for _ in _cast(step.result, _target(step.result, entry.main_table, own_table)):
                pass
            break
        except Refused:
            culprit = step.block
    return (
        Refused(f"the result of the block {culprit} cannot be stored: {cause}")
        if culprit
        else cause
    )


def _drop_childless(files: dict[Table, Path], key: str, entry: Entry, source_id: int) -> None:
    """A counted row goes with the last of its main rows, as a track does with its points."""
    assert entry.main_table
    counted, path = next(iter(files.items()))
    main = next(path for table, path in files.items() if table.name == entry.main_table.name)
    kept = pl.concat(frame[key].unique() for frame in read_frames(main, [key])).unique()
    rows = pl.concat(read_frames(path))
    if strays := kept.filter(~kept.is_in(rows[key].implode()).fill_null(False)).to_list():
        raise Refused(
            f"the result of the block {entry.steps[-1].block} cannot be stored: its column {key} "
            f"holds {strays[0]}, which is not in {counted.full_name}"
        )
    path.unlink()  # it is a link to the parsed file
    _write(iter([rows.filter(pl.col(key).is_in(kept.implode()))]), counted, source_id, path)

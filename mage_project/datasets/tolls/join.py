"""Joins a delivery's files on row id. Pasting their lines side by side would mix up vehicles."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import polars as pl

from mage_project.datasets.tolls.operators import OperatorFile
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.errors import Refused
from mage_project.utils.limits import MAX_REJECTS
from mage_project.utils.readers.merging import side_by_side, sorted_on_disk
from mage_project.utils.readers.rows import LINE, PROBLEM, Rows, rejects_frame

_ROW_ID = pl.col("row_id")
_IN_ANY_CASE = "vehicle_type"
"""The field that the operators may spell in different letter case."""


class _Fault(NamedTuple):
    file: OperatorFile
    line: int
    reason: str


class TooManyRejects(Refused):
    pass


def join_files(files: list[OperatorFile], scratch: Path | None = None) -> Iterator[Rows]:
    """A passage that fails is one reject, at the line that is to blame or else its first.

    The files must be in the order of their row ids, unless there is a `scratch` to sort them in.
    """
    without_id: list[_Fault] = []
    faults: list[_Fault] = []
    tables = [_with_row_ids(file, without_id) for file in files]
    if scratch:
        tables = [sorted_on_disk(frames, "row_id", scratch) for frames in tables]
    for sides in side_by_side(tables, "row_id"):
        known_faults = len(faults)
        joined = _join(
            {f: _once_each(f, side, faults) for f, side in zip(files, sides, strict=True)}
        )
        read = joined.height + len(faults) - known_faults
        passages = _agreed(joined, files, faults)
        _refuse_if_too_many(faults)
        yield Rows(passages, rejects_frame(), read)
    yield Rows(_no_passages(), _rejects(without_id + faults), len(without_id))


def _with_row_ids(file: OperatorFile, faults: list[_Fault]) -> Iterator[pl.DataFrame]:
    yield pl.DataFrame(schema=file.schema)
    for frame in file.read():
        if frame["row_id"].has_nulls():
            lone = frame.filter(_ROW_ID.is_null()).select(LINE, PROBLEM).iter_rows()
            faults += (_Fault(file, line, why or "it has no row id") for line, why in lone)
            _refuse_if_too_many(faults)
        yield frame.drop_nulls("row_id")


def _once_each(file: OperatorFile, frame: pl.DataFrame, faults: list[_Fault]) -> pl.DataFrame:
    """A repeated line is a reject of its own. If the repeats differ, none can be trusted."""
    if frame["row_id"].n_unique() == frame.height:
        return frame
    is_readable = pl.col(PROBLEM).is_null()
    fields = (pl.col(n).str.to_uppercase() if n == _IN_ANY_CASE else n for n in file.fields)
    differs = pl.struct(fields).filter(is_readable).n_unique().over("row_id") > 1
    conflict = pl.when(differs).then(pl.format("row id {} has lines that differ", "row_id"))
    frame = frame.sort(~is_readable, LINE).with_columns(pl.coalesce(PROBLEM, conflict))
    repeats = frame.filter(~_ROW_ID.is_first_distinct()).select("row_id", LINE, PROBLEM)
    for row_id, line, problem in repeats.iter_rows():
        faults.append(_Fault(file, line, problem or f"row id {row_id} is repeated"))
    return frame.filter(_ROW_ID.is_first_distinct()).sort("row_id")


def _join(sides: dict[OperatorFile, pl.DataFrame]) -> pl.DataFrame:
    frames = (
        frame.rename({name: _of(file, name) for name in frame.columns if name != "row_id"})
        for file, frame in sides.items()
    )
    return reduce(_join_two, frames)


def _join_two(a: pl.DataFrame, b: pl.DataFrame) -> pl.DataFrame:
    if a["row_id"].equals(b["row_id"]):
        return a.hstack(b.drop("row_id"))
    return a.join(b, "row_id", "full", coalesce=True).sort("row_id")


def _agreed(joined: pl.DataFrame, files: list[OperatorFile], faults: list[_Fault]) -> pl.DataFrame:
    failing = pl.any_horizontal(
        *(pl.col(_of(file, PROBLEM)).is_not_null() for file in files),
        *(pl.col(_of(file, LINE)).is_null() for file in files),
        *(_differ(joined[_of(a, name)], joined[_of(b, name)]) for a, b, name in _shared(files)),
    )
    if (fails := joined.select(failing).to_series()).any():
        faults += (_fault(row, files) for row in joined.filter(fails).iter_rows(named=True))
        joined = joined.filter(~fails)
    holders = {name: _of(file, name) for file in files for name in file.fields[1:]}
    return joined.select(
        pl.col(holders.get(column.name, column.name)).alias(column.name)
        for column in PASSAGES.columns
    )


def _differ(one: pl.Series, other: pl.Series) -> pl.Series:
    differs = one.ne_missing(other)
    if one.name.endswith(_IN_ANY_CASE) and differs.any():
        one, other = (each.cast(pl.String).str.to_uppercase() for each in (one, other))
        return one.ne_missing(other)
    return differs


def _fault(row: dict, files: list[OperatorFile]) -> _Fault:
    def at(file: OperatorFile, reason: str) -> _Fault:
        return _Fault(file, row[_of(file, LINE)], reason)

    present = [file for file in files if row[_of(file, LINE)] is not None]
    for file in present:
        if problem := row[_of(file, PROBLEM)]:
            return at(file, problem)
    if absent := [file.path.name for file in files if file not in present]:
        return at(present[0], f"row id {row['row_id']} has no partner in {' or '.join(absent)}")
    a, b, name = next(
        (a, b, name)
        for a, b, name in _shared(files)
        if _differ(*(pl.Series(name, [row[_of(f, name)]]) for f in (a, b))).item()
    )
    return at(
        a, f"{name} disagrees: {row[_of(a, name)]} here, {row[_of(b, name)]} in {b.path.name}"
    )


def _refuse_if_too_many(faults: list[_Fault]) -> None:
    """The faults are held until the end, so there must be an end to them."""
    if len(faults) > MAX_REJECTS:
        file, line, reason = faults[0]
        raise TooManyRejects(
            f"over {MAX_REJECTS:,} rows are unreadable ({file.path.name}, line {line:,}: {reason})"
        )


def _shared(files: list[OperatorFile]) -> list[tuple[OperatorFile, OperatorFile, str]]:
    pairs = combinations(files, 2)
    return [(a, b, name) for a, b in pairs for name in a.fields[1:] if name in b.fields]


def _of(file: OperatorFile, name: str) -> str:
    return f"{file.path.name}/{name}"


def _no_passages() -> pl.DataFrame:
    return pl.DataFrame(schema={column.name: column.dtype for column in PASSAGES.columns})


def _rejects(faults: list[_Fault]) -> pl.DataFrame:
    numbers = defaultdict(list)
    for fault in faults:
        numbers[fault.file].append(fault.line)
    texts = {file: file.texts_at(lines) for file, lines in numbers.items()}
    return rejects_frame(
        (line, f"{file.path.name}: {reason}", texts[file][line]) for file, line, reason in faults
    )

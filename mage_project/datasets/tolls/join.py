"""Joins a delivery's files on row id. Pasting their lines side by side would mix up vehicles."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import polars as pl

from mage_project.datasets.tolls.operators import OperatorFile
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.errors import Refused
from mage_project.utils.limits import HOPELESS_REJECTS
from mage_project.utils.lines import lines_at
from mage_project.utils.parallel import map_in_order
from mage_project.utils.rows import LINE, PROBLEM, Rows, rejects_frame

_PASSAGES_AT_ONCE = 50_000
_SAMPLING_STEP = 1000
_ROW_ID = pl.col("row_id")


class _Fault(NamedTuple):
    path: Path
    line: int
    reason: str


class _Spill(NamedTuple):
    """A batch of one file, put aside on disk so that a delivery need not fit in memory."""

    path: Path
    first_id: int
    last_id: int


def join_files(files: list[OperatorFile], scratch: Path) -> Iterator[Rows]:
    """A passage that fails is one reject, at the line that is to blame or else its first."""
    faults: list[_Fault] = []
    some_ids: list[int] = []
    spills = {file: list(_spill(file, scratch, some_ids, faults)) for file in files}
    step = _PASSAGES_AT_ONCE * len(files) // _SAMPLING_STEP
    bounds = sorted({*sorted(some_ids)[::step], max(some_ids, default=0) + 1})
    lone_lines = len(faults)
    for rows, more_faults in map_in_order(partial(_join_range, spills), pairwise(bounds)):
        faults += more_faults
        _refuse_if_hopeless(faults)
        yield rows
    yield Rows(_no_passages(), _rejects(faults), lone_lines)


def _join_range(
    spills: dict[OperatorFile, list[_Spill]], ids: tuple[int, int]
) -> tuple[Rows, list[_Fault]]:
    faults: list[_Fault] = []
    joined = _join({f: _once_each(f, _read_back(f, spills[f], *ids), faults) for f in spills})
    read = joined.height + len(faults)
    return Rows(_agreed(joined, [*spills], faults), rejects_frame(), read), faults


def _spill(
    file: OperatorFile, scratch: Path, some_ids: list[int], faults: list[_Fault]
) -> Iterator[_Spill]:
    for number, frame in enumerate(file.read()):
        for line, problem in frame.filter(_ROW_ID.is_null()).select(LINE, PROBLEM).iter_rows():
            faults.append(_Fault(file.path, line, problem or "it has no row id"))
        _refuse_if_hopeless(faults)
        if (ids := frame["row_id"].drop_nulls().sort()).is_empty():
            continue
        some_ids += [*ids.gather_every(_SAMPLING_STEP), ids[-1]]
        spill = _Spill(scratch / f"{file.path.name}.{number}.arrow", ids[0], ids[-1])
        frame.write_ipc(spill.path, compat_level=pl.CompatLevel.oldest())  # half the size
        yield spill


def _read_back(file: OperatorFile, spills: list[_Spill], first: int, end: int) -> pl.DataFrame:
    frames = [
        pl.read_ipc(spill.path.read_bytes()).filter(_ROW_ID.is_between(first, end - 1))
        for spill in spills
        if spill.first_id < end and spill.last_id >= first
    ]
    return pl.concat([pl.DataFrame(schema=file.schema), *frames], rechunk=True)


def _once_each(file: OperatorFile, frame: pl.DataFrame, faults: list[_Fault]) -> pl.DataFrame:
    """A repeated line is a reject of its own. If the repeats differ, none can be trusted."""
    if frame["row_id"].n_unique() == frame.height:
        return frame
    is_readable = pl.col(PROBLEM).is_null()
    differs = pl.struct(file.fields).filter(is_readable).n_unique().over("row_id") > 1
    conflict = pl.when(differs).then(pl.format("row id {} has lines that differ", "row_id"))
    frame = frame.sort(~is_readable, LINE).with_columns(pl.coalesce(PROBLEM, conflict))
    repeats = frame.filter(~_ROW_ID.is_first_distinct()).select("row_id", LINE, PROBLEM)
    for row_id, line, problem in repeats.iter_rows():
        faults.append(_Fault(file.path, line, problem or f"row id {row_id} is repeated"))
    return frame.filter(_ROW_ID.is_first_distinct())


def _join(sides: dict[OperatorFile, pl.DataFrame]) -> pl.DataFrame:
    frames = (
        frame.rename({name: _of(file, name) for name in frame.columns if name != "row_id"})
        for file, frame in sides.items()
    )
    return reduce(lambda a, b: a.join(b, "row_id", "full", coalesce=True), frames).sort("row_id")


def _agreed(joined: pl.DataFrame, files: list[OperatorFile], faults: list[_Fault]) -> pl.DataFrame:
    failing = pl.any_horizontal(
        *(pl.col(_of(file, PROBLEM)).is_not_null() for file in files),
        *(pl.col(_of(file, LINE)).is_null() for file in files),
        *(pl.col(_of(a, name)).ne_missing(pl.col(_of(b, name))) for a, b, name in _shared(files)),
    )
    faults += (_fault(row, files) for row in joined.filter(failing).iter_rows(named=True))
    holders = {name: _of(file, name) for file in files for name in file.fields[1:]}
    return joined.filter(~failing).select(
        pl.col(holders.get(column.name, column.name)).alias(column.name)
        for column in PASSAGES.columns
    )


def _fault(row: dict, files: list[OperatorFile]) -> _Fault:
    def at(file: OperatorFile, reason: str) -> _Fault:
        return _Fault(file.path, row[_of(file, LINE)], reason)

    present = [file for file in files if row[_of(file, LINE)] is not None]
    for file in present:
        if problem := row[_of(file, PROBLEM)]:
            return at(file, problem)
    if absent := [file.path.name for file in files if file not in present]:
        return at(present[0], f"row id {row['row_id']} has no partner in {' or '.join(absent)}")
    a, b, name = next(
        (a, b, name) for a, b, name in _shared(files) if row[_of(a, name)] != row[_of(b, name)]
    )
    return at(
        a, f"{name} disagrees: {row[_of(a, name)]} here, {row[_of(b, name)]} in {b.path.name}"
    )


def _refuse_if_hopeless(faults: list[_Fault]) -> None:
    """The faults are held until the end, so there must be an end to them."""
    if len(faults) > HOPELESS_REJECTS:
        path, line, reason = faults[0]
        raise Refused(
            f"over {HOPELESS_REJECTS:,} rows are unreadable ({path.name}, line {line:,}: {reason})"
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
        numbers[fault.path].append(fault.line)
    texts = {path: lines_at(path, lines) for path, lines in numbers.items()}
    return rejects_frame(
        (line, f"{path.name}: {reason}", texts[path][line]) for path, line, reason in faults
    )

"""What every reader hands on: the rows it could read, and those it could not."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

LINE = "__line"
PROBLEM = "__problem"
Reject = tuple[int, str, str]
"""Line, reason and text."""
_REJECTS = pl.Schema({"line": pl.Int64(), "reason": pl.String(), "text": pl.String()})


@dataclass(frozen=True)
class Rows:
    frame: pl.DataFrame
    """The readable rows, each with its LINE."""
    rejects: pl.DataFrame
    read: int
    """Counted before any row is judged, so that a lost one shows."""


def rejects_frame(rejects: Iterable[Reject] = ()) -> pl.DataFrame:
    return pl.DataFrame(list(rejects), schema=_REJECTS, orient="row")


def null_where(mask: pl.Series, values: pl.Series) -> pl.Series:
    return pl.select(pl.when(~mask).then(values)).to_series() if mask.any() else values


def split_off_problems(frame: pl.DataFrame) -> tuple[pl.DataFrame, list[tuple[int, str]]]:
    """The rows with no PROBLEM, and (line, problem) of the others."""
    if frame[PROBLEM].null_count() == frame.height:
        return frame.drop(PROBLEM), []
    is_sound = frame[PROBLEM].is_null()
    problems = frame.filter(~is_sound).select(LINE, PROBLEM).rows()
    return frame.filter(is_sound).drop(PROBLEM), problems

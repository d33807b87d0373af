"""What every reader hands on: the rows it could read, and those it could not."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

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
    texts_at: Callable[[Collection[int]], Mapping[int, str]] = lambda lines: dict.fromkeys(
        lines, ""
    )
    """Gives the rows at some lines as they were delivered."""
    part: str = ""
    """Which file of a folder the lines are in."""
    notes: Sequence[str] = ()

    def rejecting(self, problems: Sequence[tuple[int, str]]) -> pl.DataFrame:
        """Returns the rejects with those of (line, problem) added, in the order of the lines."""
        if not problems:
            return self.rejects
        texts = self.texts_at({line for line, _ in problems})
        where = f"{self.part}: " if self.part else ""
        more = rejects_frame((line, where + why, texts[line]) for line, why in problems)
        return pl.concat([self.rejects, more]).sort("line", maintain_order=True)

    def sifted(self, judged: pl.DataFrame) -> "Rows":
        """Returns the rows of `judged`, of which those with a PROBLEM have become rejects."""
        sound, problems = split_off_problems(judged)
        return replace(self, frame=sound, rejects=self.rejecting(problems))

    def place(self, line: int) -> str:
        return f"line {line:,} of {self.part}" if self.part else f"line {line:,}"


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

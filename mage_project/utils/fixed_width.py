"""Reads fixed-width text from a declaration of where each field lies."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import polars as pl

from mage_project.utils.errors import Refused
from mage_project.utils.lines import Block, printable, read_blocks
from mage_project.utils.parallel import map_in_order
from mage_project.utils.rows import LINE, PROBLEM, Rows, rejects_frame, split_off_problems
from mage_project.utils.values import Notation, Types, convert_frame


class Field(NamedTuple):
    """Columns count from 1 and include the last, as format descriptions give them."""

    name: str
    first: int
    last: int


class FixedWidthFile:
    """A line with anything outside its fields has slipped, and is rejected rather than misread.

    With `floating_start`, lines are first lined up on the end of their first field. That mends a
    right-aligned counter which outgrew its columns, or lost its padding to an editor.
    """

    def __init__(
        self, path: Path, fields: Sequence[Field], first_row: int = 1, floating_start: bool = False
    ) -> None:
        self.path, self.fields = path, fields
        self.first_row, self.floating_start = first_row, floating_start
        self.notation = Notation.of_text(path)

    def read(self, types: Types) -> Iterator[Rows]:
        blocks = (block.from_line(self.first_row) for block in read_blocks(self.path))
        return map_in_order(lambda block: self._read_block(block, types), blocks)

    def _read_block(self, block: Block, types: Types) -> Rows:
        text = pl.Series("text", [printable(block.data)]).str.split("\n").explode()
        lines = text.to_frame().with_columns(pl.int_range(pl.len()).alias(LINE) + block.first_line)
        frame = self._cut(lines.filter(pl.col("text").str.strip_chars() != ""))
        if block.is_unfinished() and text[-1].strip() and frame[self.fields[-1].name][-1] is None:
            raise Refused(f"it is cut off in the middle of line {frame[LINE][-1]:,}")
        aligned, slipped = split_off_problems(frame)
        sound, unreadable = split_off_problems(convert_frame(aligned, types, self.notation))
        rejects = [(n, why, text[n - block.first_line]) for n, why in sorted(slipped + unreadable)]
        return Rows(sound, rejects_frame(rejects), frame.height)

    def _cut(self, lines: pl.DataFrame) -> pl.DataFrame:
        leader, *others = self.fields
        line = pl.col("text")
        if self.floating_start:
            halves = line.str.strip_chars_start(" ").str.splitn(" ", 2)
            lines = lines.with_columns(halves.struct.rename_fields([leader.name, "text"]))
            lines, consumed = lines.unnest("text"), leader.last + 1
        else:
            others, consumed = list(self.fields), 0

        def columns(first: int, last: int | None) -> pl.Expr:
            length = None if last is None else last - first + 1
            return line.str.slice(first - 1 - consumed, length).str.strip_chars()

        ends = [Field("", 0, consumed), *others]
        gaps = [columns(a.last + 1, b.first - 1) for a, b in pairwise(ends) if b.first > a.last + 1]
        has_slipped = pl.any_horizontal(
            gap != "" for gap in [*gaps, columns(ends[-1].last + 1, None)]
        )
        return lines.with_columns(
            *(columns(each.first, each.last).replace("", None).alias(each.name) for each in others),
            pl.when(has_slipped).then(pl.lit("its fields are not in their columns")).alias(PROBLEM),
        ).drop("text")

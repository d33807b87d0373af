"""Reads fixed-width text from a declaration of where each field lies."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from mage_project.utils.errors import Refused
from mage_project.utils.limits import MAX_LINE_BYTES
from mage_project.utils.readers.lines import BAD_BYTES, Chunk, TextFile, has_bad_bytes, printable
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.rows import LINE, PROBLEM, Rows, null_where, rejects_frame
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types
from mage_project.utils.values.notation import NO_HINTS, Hints


class Field(NamedTuple):
    """Columns count from 1 and include the last, as format descriptions give them."""

    name: str
    first: int
    last: int


class FixedWidthFile(TabularFile):
    """A line with anything outside its fields has slipped, and is rejected rather than misread.

    With `floating_start`, lines are first lined up on the end of their first field. That mends a
    right-aligned counter which outgrew its columns, or lost its padding to an editor.
    """

    def __init__(
        self,
        path: Path,
        fields: Sequence[Field],
        first_row: int = 1,
        floating_start: bool = False,
        reading: ReadingOptions = NO_OPTIONS,
        hints: Hints = NO_HINTS,
    ) -> None:
        super().__init__({field.name: pl.String() for field in fields}, reading, hints, " ")
        self.text, self.fields = TextFile(path, reading.encoding), fields
        self.first_row, self.floating_start = first_row, floating_start

    def pieces(self) -> Iterator[Piece]:
        chunks = (chunk.from_line(self.first_row) for chunk in self.text.chunks())
        return (partial(self._split_chunk, chunk) for chunk in chunks if chunk.data)

    def _split_chunk(self, chunk: Chunk, _: Types) -> Rows:
        lines = _lines_with_their_ends(chunk)
        is_filled = ~pl.Series(pc.utf8_is_space(lines))
        numbers = pl.int_range(chunk.first_line, chunk.first_line + len(lines), eager=True)
        frame = self._cut(lines).with_columns(numbers.alias(LINE)).filter(is_filled)
        if chunk.is_unfinished() and is_filled[-1] and frame[self.fields[-1].name][-1] is None:
            raise Refused(f"it is cut off in the middle of line {frame[LINE][-1]:,}")
        if not chunk.data.isascii():
            texts = enumerate(chunk.texts(), chunk.first_line)
            is_bad = pl.col(LINE).is_in([number for number, text in texts if has_bad_bytes(text)])
            problem = pl.when(is_bad).then(pl.lit(BAD_BYTES)).otherwise(PROBLEM)
            frame = frame.with_columns(problem.alias(PROBLEM))
        return Rows(frame, rejects_frame(), frame.height, chunk.texts_at).sifted(frame)

    def _cut(self, lines: pa.Array) -> pl.DataFrame:
        values, fields, consumed = {}, list(self.fields), 0
        if self.floating_start:
            leader = fields.pop(0)
            halves = pc.split_pattern(pc.ascii_ltrim(lines, " "), " ", max_splits=1)
            values[leader.name] = pc.utf8_trim_whitespace(pc.list_element(halves, 0))
            lines, consumed = _second_or_empty(halves), leader.last + 1
        is_ascii = pc.all(pc.string_is_ascii(lines)).as_py()

        def columns(first: int, last: int) -> pa.Array:
            start, stop = first - 1 - consumed, last - consumed
            if is_ascii:  # several times as fast as counting characters
                piece = pc.binary_slice(lines.view(pa.large_binary()), start, stop).view(lines.type)
            else:
                piece = pc.utf8_slice_codeunits(lines, start, stop)
            return pc.utf8_trim_whitespace(piece)

        values |= {field.name: columns(field.first, field.last) for field in fields}
        bounds = [Field("", 0, consumed), *fields, Field("", MAX_LINE_BYTES, 0)]
        gaps = (columns(a.last + 1, b.first - 1) for a, b in pairwise(bounds))
        has_slipped = pl.Series(reduce(pc.add, map(pc.binary_length, gaps))) > 0
        texts = pl.DataFrame(pa.table(values))
        return pl.DataFrame([null_where(text == "", text) for text in texts]).with_columns(
            pl.when(has_slipped).then(pl.lit("its fields are not in their columns")).alias(PROBLEM)
        )


def _lines_with_their_ends(chunk: Chunk) -> pa.Array:
    text = printable(chunk.data).encode() + b"\n" * chunk.is_unfinished()
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1
    offsets = pa.py_buffer(np.concatenate([[0], ends]))
    return pa.LargeStringArray.from_buffers(len(ends), offsets, pa.py_buffer(text))


def _second_or_empty(lists: pa.Array) -> pa.Array:
    return pc.list_slice(lists, 1, 2, return_fixed_size_list=True).flatten().fill_null("")

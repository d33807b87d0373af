"""Reads CSV and its kin, so that every line ends as a row or as a reject."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import polars as pl

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.readers.delimited.regular import split_regular
from mage_project.utils.readers.headers import FindLayout, Head
from mage_project.utils.readers.lines import (
    BAD_BYTES,
    HEAD_ROWS,
    TOO_LONG,
    Chunk,
    TextFile,
    has_bad_bytes,
    printable,
)
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.quoting import Dialect, Record
from mage_project.utils.readers.rows import LINE, Rows, rejects_frame
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types
from mage_project.utils.values.notation import NO_HINTS, Hints

_KEPT_OF_A_LONG_ROW = 1000


class DelimitedFile(TabularFile):
    def __init__(
        self,
        path: Path,
        find_layout: FindLayout,
        reading: ReadingOptions = NO_OPTIONS,
        hints: Hints = NO_HINTS,
    ) -> None:
        self.text = TextFile(path, reading.encoding)
        lines = self.text.first_lines()
        self.layout = layout = find_layout(Head.of_lines(lines, reading))
        super().__init__(dict.fromkeys(layout.names, pl.String()), reading, hints, layout.separator)
        if layout.title:
            self.notes.append(f"its table starts below a title: {layout.title}")
        dialect = Dialect(layout.separator, layout.is_spaced, width=len(self.names))
        quotes = reading.quotes or ("none" if dialect.shows_plain_quotes(lines) else "csv")
        self.dialect = replace(dialect, has_quotes=quotes == "csv")
        self._first_lines = lines[layout.first_row - 1 :]
        self._least_fields = layout.least_fields or len(self.names)

    def pieces(self) -> Iterator[Piece]:
        chunks, ahead = self.text.chunks(), deque[Chunk]()

        def following() -> Iterator[str]:
            """Yields the lines of later chunks, for a value that runs on into them."""
            for chunk in tuple(ahead):
                yield from chunk.texts()
            while sum(len(each.data) for each in ahead) < limits.MAX_HELD_BYTES:
                if (later := next(chunks, None)) is None:
                    return
                ahead.append(later)
                yield from later.texts()

        next_line = self.layout.first_row
        while whole := ahead.popleft() if ahead else next(chunks, None):
            chunk = whole.from_line(next_line)
            if not chunk.data or chunk.data.isspace():
                continue
            is_short = len(chunk.data) <= limits.MAX_LINE_BYTES
            if is_short and self.dialect.is_one_record_a_line(chunk.data):
                yield partial(self._split_chunk, chunk)
            else:
                records = [*self.dialect.records([*chunk.texts()], chunk.first_line, following)]
                next_line = records[-1].line + records[-1].length
                yield partial(self._split_records, chunk, records)

    def _first_rows(self) -> Iterator[pl.DataFrame]:
        records = islice(self.dialect.records(self._first_lines), HEAD_ROWS)
        yield self._frame([record for record in records if not self._problem_with(record)])

    def _split_chunk(self, chunk: Chunk, types: Types) -> Rows:
        notation = self.notation_for(types)
        frame = split_regular(chunk, self.dialect, self.names, self._least_fields, types, notation)
        if frame is None:
            records = self.dialect.records([*chunk.texts()], chunk.first_line)
            return self._split_records(chunk, [*records], types)
        return self._tidied(Rows(frame, rejects_frame(), 0, chunk.texts_at))

    def _split_records(self, chunk: Chunk, records: list[Record], _: Types) -> Rows:
        if chunk.is_unfinished() and self._is_cut_short(records[-1]):
            raise Refused(f"it is cut off in the middle of line {records[-1].line:,}")
        sound, rejects = [], []
        for record in records:
            if record.may_be_rows and not self.notation.reading.quotes:
                raise Refused(
                    f"lines {record.line:,} to {record.line + record.length - 1:,} could be rows "
                    "with stray quotes in them, or one row with line ends in a quoted value; pass "
                    "--quotes none if they are rows, or else --quotes csv"
                )
            if problem := self._problem_with(record):
                text = record.text[:_KEPT_OF_A_LONG_ROW] if TOO_LONG in problem else record.text
                rejects.append((record.line, problem, printable(text)))
            else:
                sound.append(record)
        texts = {record.line: record.text for record in sound}
        rows = Rows(
            self._frame(sound),
            rejects_frame(rejects),
            0,
            lambda lines: {line: printable(texts[line]) for line in lines},
        )
        return self._tidied(rows)

    def _frame(self, records: Sequence[Record]) -> pl.DataFrame:
        width = len(self.names)
        padding = [""] * width
        columns = zip(*(((each.fields or []) + padding)[:width] for each in records), strict=True)
        frame = pl.DataFrame([*columns] or None, self.schema, orient="col")
        lines = pl.Series(LINE, [record.line for record in records], pl.Int64)
        return frame.select(pl.when(pl.all() != "").then(pl.all()).name.keep()).with_columns(lines)

    def _is_cut_short(self, record: Record) -> bool:
        fields = record.fields
        return fields is None or (len(fields) < self._least_fields and not _is_blank(fields))

    def _problem_with(self, record: Record) -> str | None:
        width = len(self.names)
        if len(record.text) > limits.MAX_LINE_BYTES:
            return f"it {TOO_LONG}"
        if record.fields is None:
            return "its quotes do not pair up; --quotes none reads quotes as plain text"
        if self._is_cut_short(record) or not _is_blank(record.fields[width:]):
            return f"{len(record.fields)} fields where {width} are expected"
        return BAD_BYTES if has_bad_bytes(record.text) else None

    def _tidied(self, rows: Rows) -> Rows:
        """Drops the lines that are no rows: empty ones, and the header where it comes again."""
        frame, notes = rows.frame, []
        if empty := _lines_with(frame, dict.fromkeys(self.names, "")):
            frame = frame.filter(~frame[LINE].is_in(empty))
        header = dict(zip(self.names, self.layout.header, strict=False))
        if len(header) > 1 and (repeats := _lines_with(frame, header)):
            frame = frame.filter(~frame[LINE].is_in(repeats))
            notes = ["its header comes again among the rows, and is passed over"]
        return replace(rows, frame=frame, read=frame.height + rows.rejects.height, notes=notes)


def _is_blank(fields: list[str]) -> bool:
    return not "".join(fields).strip()


def _lines_with(frame: pl.DataFrame, cells: dict[str, str]) -> list[int]:
    """Finds the rows that hold just these cells. One column mostly rules all of them out."""
    for name in sorted(cells, key=lambda name: frame[name].dtype == pl.String):
        if frame[name].dtype == pl.String:
            matches = frame[name].str.strip_chars(" \t\xa0\ufeff").fill_null("") == cells[name]
        else:
            matches = frame[name].is_null() & (not cells[name])
        if not matches.any():
            return []
        frame = frame.filter(matches)
    return frame[LINE].to_list()

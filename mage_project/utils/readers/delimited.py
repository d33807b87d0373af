"""Reads CSV and its kin, so that every line ends as a row or as a reject."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.csv

from mage_project.utils.errors import Refused
from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers import headers
from mage_project.utils.readers.lines import Chunk, first_lines, lines_at, printable, read_blocks
from mage_project.utils.readers.rows import LINE, Reject, Rows, rejects_frame, split_off_problems
from mage_project.utils.values.conversion import Notation, Types, convert_frame


class DelimitedFile:
    def __init__(self, path: Path, find_layout: headers.FindLayout) -> None:
        self.path = path
        head = first_lines(path)
        self.layout = find_layout(head)
        self.names = self.layout.names
        self.schema = pl.Schema(dict.fromkeys(self.names, pl.String()))
        self.title = [line for line in head[: max(self.layout.first_row - 2, 0)] if line.strip()]
        sample = (headers.split(line, self.layout.separator) for line in head)
        self.notation = Notation.of_text(path, (field for row in sample for field in row))

    def read(self, types: Types, required: Collection[str] = ()) -> Iterator[Rows]:
        blocks = (block.from_line(self.layout.first_row) for block in read_blocks(self.path))
        filled = (block for block in blocks if block.data and not block.data.isspace())
        return map_in_order(lambda block: self._read_block(block, types, required), filled)

    def texts_at(self, lines: Collection[int]) -> dict[int, str]:
        return lines_at(self.path, lines)

    def _read_block(self, block: Chunk, types: Types, required: Collection[str]) -> Rows:
        rejects: list[Reject] = []
        frame = self._split_regular(block, types)
        if frame is None:
            frame, rejects = self._split_line_by_line(block)
        frame = self._without_empty_rows(frame)
        if self.layout.is_spaced:
            frame = frame.with_columns(pl.col(pl.String).str.strip_chars_start(" "))
        read = frame.height + len(rejects)
        sound, problems = split_off_problems(convert_frame(frame, types, self.notation, required))
        return Rows(sound, rejects_frame(sorted(rejects + block.with_texts(problems))), read)

    def _split_regular(self, block: Chunk, types: Types) -> pl.DataFrame | None:
        """By Arrow, if each line is one row and all are equally wide."""
        data, separator = block.data, self.layout.separator
        first_line = printable(next(filter(None, block.lines())))
        first = next(csv.reader([first_line], delimiter=separator))
        surplus = [f"\0{number}" for number in range(len(first) - len(self.names))]
        has_hard_quotes = b'"' in data and (data.count(b'"') % 2 or self.layout.is_spaced)
        if len(surplus) > len(self.names) or has_hard_quotes:
            return None
        as_text = dict.fromkeys([*self.names, *surplus], pa.large_string())
        # Arrow is quickest when it converts as it splits, but then stops at any odd value.
        typed = _arrow_types(types, dict(zip(self.names, first, strict=False)))
        for column_types in (as_text | typed, as_text):
            with suppress(pa.ArrowInvalid):
                table = self._read_csv(data, column_types)
                if table.num_rows != block.line_count() or any(
                    table[name].null_count < table.num_rows for name in surplus
                ):
                    return None
                frame = pl.DataFrame(table.select(self.names))
                return frame.with_columns(pl.int_range(pl.len()).alias(LINE) + block.first_line)
        return None

    def _read_csv(self, data: bytes, column_types: dict[str, pa.DataType]) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=list(column_types), use_threads=False, block_size=len(data) + 1
            ),
            pyarrow.csv.ParseOptions(delimiter=self.layout.separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=column_types,
                null_values=[""],
                strings_can_be_null=True,
                decimal_point=self.notation.decimal_mark or ".",
            ),
        )

    def _split_line_by_line(self, block: Chunk) -> tuple[pl.DataFrame, list[Reject]]:
        lines = [line.decode(errors="surrogateescape") + "\n" for line in block.lines()]
        rows, rejects, start = [], [], 0
        while start < len(lines):
            fields, length = self._record_at(lines, start)
            number, is_last = block.first_line + start, start + length == len(lines)
            if is_last and block.is_unfinished() and self._is_cut_short(fields):
                raise Refused(f"it is cut off in the middle of line {number:,}")
            if problem := self._problem_with(fields):
                # A stray quote swallows the lines after it; they get their own chance.
                text, length = lines[start][:-1].encode(errors="surrogateescape"), 1
                rejects.append((number, problem, printable(text)))
            elif fields and not _is_blank(fields):
                rows.append((*(field or None for field in fields[: len(self.names)]), number))
            start += length
        schema = {**self.schema, LINE: pl.Int64()}
        return pl.DataFrame(rows, schema=schema, orient="row"), rejects

    def _record_at(self, lines: list[str], start: int) -> tuple[list[str] | None, int]:
        """Its fields, or None if its quotes don't pair up, and how many lines it takes."""
        if '"' not in lines[start]:
            return lines[start][:-1].split(self.layout.separator), 1
        following = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(
            following, delimiter=self.layout.separator, strict=True, skipinitialspace=True
        )
        try:
            return next(reader), reader.line_num
        except csv.Error:
            return None, 1

    def _is_cut_short(self, fields: list[str] | None) -> bool:
        return fields is None or (len(fields) < len(self.names) and not _is_blank(fields))

    def _problem_with(self, fields: list[str] | None) -> str | None:
        width = len(self.names)
        if fields is None:
            return "a quote is not closed"
        if self._is_cut_short(fields) or not _is_blank(fields[width:]):
            return f"{len(fields)} fields where {width} are expected"
        try:
            "".join(fields).encode()
        except UnicodeEncodeError:
            return "bytes that are not UTF-8, unlike the start of the file"
        return None

    def _without_empty_rows(self, frame: pl.DataFrame) -> pl.DataFrame:
        columns = [frame[name] for name in self.names]
        if any(column.dtype != pl.String and not column.has_nulls() for column in columns):
            return frame
        cells = pl.exclude(LINE).cast(pl.String).str.strip_chars()
        return frame.filter(pl.any_horizontal(cells != ""))


def _is_blank(fields: list[str]) -> bool:
    return not "".join(fields).strip()


def _arrow_types(types: Types, example: Mapping[str, str]) -> dict[str, pa.DataType]:
    """Arrow reads numbers, and times that are spelled as ISO has them."""
    iso_times = {name for name, value in example.items() if re.match(r"\d{4}-|$", value)}
    return {
        name: _arrow_type(dtype)
        for name, dtype in types.items()
        if dtype and (dtype.is_numeric() or (name in iso_times and dtype == pl.Datetime("us")))
    }


@cache
def _arrow_type(dtype: pl.DataType) -> pa.DataType:
    return pl.Series(dtype=dtype).to_arrow().type

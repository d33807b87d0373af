"""The three files of a delivery, and how each is read."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mage_project.datasets import match_columns
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.errors import Refused
from mage_project.utils.files import plain_stem
from mage_project.utils.readers import headers
from mage_project.utils.readers.any_header import likeliest_separator
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.fixed_width import Field, FixedWidthFile
from mage_project.utils.readers.lines import TextFile
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.rows import LINE, PROBLEM
from mage_project.utils.values.notation import Hints

_PAYMENT_LAYOUT = (
    Field("row_id", 1, 6),
    Field("passed_at", 8, 31),
    Field("vehicle_number", 33, 42),
    Field("plaza_id", 44, 47),
    Field("plaza_code", 49, 57),
    Field("payment_code", 59, 61),
    Field("vehicle_code", 63, 67),
)
_VEHICLE = ("row_id", "passed_at", "vehicle_number", "vehicle_type", "axles")
FIELDS = {
    "vehicle-data": (*_VEHICLE, "vehicle_code"),
    "tollplaza-data": (*_VEHICLE, "plaza_id", "plaza_code"),
    "payment-data": tuple(field.name for field in _PAYMENT_LAYOUT),
}
_TYPES = {column.name: column.dtype for column in PASSAGES.columns}
_HINTS = Hints(years_from=2000)


@dataclass(frozen=True)
class OperatorFile:
    path: Path
    fields: tuple[str, ...]
    reading: ReadingOptions

    @property
    def schema(self) -> pl.Schema:
        types = {field: _TYPES[field] for field in self.fields}
        return pl.Schema({**types, LINE: pl.Int64(), PROBLEM: pl.String()})

    def read(self) -> Iterator[pl.DataFrame]:
        """An unreadable line keeps its row id, if it has one, so that its partners find it."""
        try:
            file = self._open()
            for rows in file.read({field: _TYPES[field] for field in self.fields}):
                frame = rows.frame.select(
                    *self.fields, LINE, pl.lit(None, pl.String).alias(PROBLEM)
                )
                if unreadable := [
                    {"row_id": _row_id_in(text, file), LINE: line, PROBLEM: reason}
                    for line, reason, text in rows.rejects.iter_rows()
                ]:
                    frame = frame.vstack(pl.DataFrame(unreadable, schema=self.schema)).sort(LINE)
                yield frame
        except Refused as refusal:
            raise Refused(f"its {self.path.name} is unusable: {refusal}") from None

    def texts_at(self, lines: Collection[int]) -> dict[int, str]:
        return TextFile(self.path, self.reading.encoding).texts_at(lines)

    def _open(self) -> DelimitedFile | FixedWidthFile:
        if "payment_code" not in self.fields:
            return DelimitedFile(self.path, self._find_layout, self.reading, _HINTS)
        first_row = _first_row(TextFile(self.path, self.reading.encoding).first_lines())
        return FixedWidthFile(
            self.path,
            _PAYMENT_LAYOUT,
            first_row,
            floating_start=True,
            reading=self.reading,
            hints=_HINTS,
        )

    def _find_layout(self, head: headers.Head) -> headers.Layout:
        """The operators send no header, but people add one, or a column of row numbers."""
        separator = likeliest_separator(head)
        records = list(head.records(separator))
        start = _first_row([record.text for record in records]) - 1
        first_row = records[start].line
        for record in records[:start]:
            names = headers.distinct_names(record.cells)
            known = {n: c.name for n, c in match_columns(PASSAGES.columns, names).items()}
            if set(known.values()) >= set(self.fields):
                return headers.Layout(separator, [known.get(n, n) for n in names], first_row)
        rows = [record.cells for record in records[start:] if record.cells]
        has_index = all(len(row) > len(self.fields) and row[1].isdigit() for row in rows)
        return headers.Layout(separator, ["index"] * has_index + [*self.fields], first_row)


def find_files(folder: Path, reading: ReadingOptions = NO_OPTIONS) -> list[OperatorFile]:
    files = []
    for stem, fields in FIELDS.items():
        paths = [path for path in folder.iterdir() if plain_stem(path.name) == stem]
        if len(paths) != 1:
            raise Refused(
                f"it has {len(paths) or 'no'} {stem} files, and a toll delivery is one each of "
                "vehicle-data.csv, tollplaza-data.tsv and payment-data.txt"
            )
        files.append(OperatorFile(paths[0], fields, reading))
    return files


def _first_row(lines: Sequence[str]) -> int:
    """A title or a header neither starts with a number nor holds a time to the second."""
    rows = (n for n, line in enumerate(lines, 1) if re.search(r"^\W*\d|\d:\d\d:\d\d", line))
    return next(rows, 1)


def _row_id_in(text: str, file: DelimitedFile | FixedWidthFile) -> int | None:
    if isinstance(file, DelimitedFile):
        cells = next(file.dialect.records([text])).cells or text.split(file.dialect.separator)
        fields = cells[file.names.index("row_id") :]
    else:
        fields = text.split()
    return int(fields[0]) if fields and re.fullmatch("[0-9]{1,18}", fields[0]) else None

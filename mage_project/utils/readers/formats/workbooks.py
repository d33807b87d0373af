"""Reads one sheet of an xlsx workbook. Formulas give the values that they had when it was saved."""

import re
import zipfile
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl
import python_calamine as calamine

from mage_project.utils import limits
from mage_project.utils.archives import DAMAGE
from mage_project.utils.errors import Refused
from mage_project.utils.readers.formats.cells import CellTypes, cell_text
from mage_project.utils.readers.formats.choosing import chosen_table
from mage_project.utils.readers.headers import FindLayout, Head
from mage_project.utils.readers.lines import HEAD_ROWS, printable
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.quoting import Record
from mage_project.utils.readers.rows import LINE, Rows, rejects_frame
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types
from mage_project.utils.values.notation import Hints

_CELLS_IN_A_BATCH = 200_000
_EXTENT = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


class SheetFile(TabularFile):
    """A row's LINE is its number in the sheet."""

    def __init__(
        self, path: Path, find_layout: FindLayout, reading: ReadingOptions, hints: Hints
    ) -> None:
        self.sheet = _open_sheet(path, reading.sheet)
        head = [_record(*row) for row in islice(self._numbered_cells(), HEAD_ROWS)]
        self.layout = find_layout(Head(lambda _: iter(head), ["\t"], reading))
        super().__init__(dict.fromkeys(self.layout.names, pl.String()), reading, hints)
        if self.layout.title:
            self.notes.append(f"its table starts below a title: {self.layout.title.strip()}")
        types = CellTypes()
        for _, cells in self._below_the_header():
            types.add(enumerate(cells))
        self.declared = {n: kind for at, n in enumerate(self.names) if (kind := types.declared(at))}

    def pieces(self) -> Iterator[Piece]:
        records = (_record(*row) for row in self._below_the_header())
        while batch := list(islice(records, _CELLS_IN_A_BATCH // len(self.names))):
            yield partial(self._rows, batch)

    def _numbered_cells(self) -> Iterator[tuple[int, list[Any]]]:
        rows = self.sheet.iter_rows(preserve_errors=True, empty_as_none=True)
        return ((n, cells) for n, cells in enumerate(rows, 1) if cells.count(None) < len(cells))

    def _below_the_header(self) -> Iterator[tuple[int, list[Any]]]:
        return (row for row in self._numbered_cells() if row[0] >= self.layout.first_row)

    def _rows(self, records: list[Record], _: Types) -> Rows:
        width = len(self.names)
        rows, rejects = [], []
        for record in records:
            cells = record.cells
            if len(cells) > width:
                problem = f"it has a value to the right of the table's {width} columns"
                rejects.append((record.line, problem, printable(record.text)))
            elif cells and (width == 1 or cells != self.layout.header):
                fields = (record.fields or [])[:width]
                rows.append((*(field or None for field in fields), record.line))

        def texts_at(lines: Collection[int]) -> dict[int, str]:
            return {each.line: printable(each.text) for each in records if each.line in lines}

        frame = pl.DataFrame(rows, {**self.schema, LINE: pl.Int64()}, orient="row")
        return Rows(frame, rejects_frame(rejects), len(rows) + len(rejects), texts_at)


def _record(line: int, cells: list[Any]) -> Record:
    fields = [
        cell.value if isinstance(cell, calamine.CellError) else cell_text(cell) or ""
        for cell in cells
    ]
    return Record(line, fields, "\t".join(fields))


def _open_sheet(path: Path, wanted: str | None) -> calamine.CalamineSheet:
    """Sheets that are hidden or empty are read only when asked for."""
    try:
        _check_size(path)
        with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as book:
            load = partial(book.get_sheet_by_name, load_merged_cells=False)
            names = [
                each.name
                for each in book.sheets_metadata
                if each.typ == calamine.SheetTypeEnum.WorkSheet
                and (wanted or each.visible == calamine.SheetVisibleEnum.Visible)
            ]
            if len(names) > 1 and not wanted:
                names = [name for name in names if load(name).height]
            sheet = load(chosen_table(names, wanted, "sheet"))
    except (calamine.CalamineError, RuntimeError, OSError, *DAMAGE) as error:
        raise Refused(f"it is a workbook that is cut off or damaged ({error})") from None
    if not sheet.height:
        raise Refused("it is empty")
    return sheet


def _check_size(path: Path) -> None:
    """A sheet is held whole, with a place for every cell between its corners."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        limits.check_unpacked_size(sum(each.file_size for each in members), path.stat().st_size)
        for member in (each for each in members if each.filename.startswith("xl/worksheets/")):
            with archive.open(member) as sheet:
                extent = _EXTENT.search(sheet.read(4096))
            letters, rows = extent.groups() if extent else (b"", b"0")
            columns = sum((code - 64) * 26**place for place, code in enumerate(reversed(letters)))
            if columns * int(rows) > limits.MAX_SHEET_CELLS:
                raise Refused(
                    f"a sheet reaches to {letters.decode()}{rows.decode()}, and the limit is "
                    f"{limits.MAX_SHEET_CELLS:,} cells; save it as CSV"
                )

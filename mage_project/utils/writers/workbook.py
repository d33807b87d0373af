"""Writes an Excel workbook of one sheet."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import ResultColumn, Rows
from mage_project.utils.writers.spool import Spool
from mage_project.utils.writers.typed import converted

MOST_ROWS = 1_048_575  # below the header
_LONGEST_TEXT = 32_767
_EXACT_BELOW = 1e15
_FIRST_DAY = "1900-03-01"  # Excel has no days before 1900, and takes that for a leap year
_WIDEST_COLUMN = 60
_TIME_FORMATS = {
    "date": "yyyy-mm-dd",
    "time": "hh:mm:ss",
    "timestamp": "yyyy-mm-dd hh:mm:ss",
    "timestamptz": 'yyyy-mm-dd hh:mm:ss "UTC"',
    "interval": "[h]:mm:ss",
}
_INSTEAD = "write .csv or .parquet instead"


def write(columns: Sequence[ResultColumn], batches: Iterable[Rows], path: Path) -> int:
    spool = Spool.of(columns, _checked(columns, batches), path.parent)
    options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True}
    book = xlsxwriter.Workbook(path, options | {"tmpdir": path.parent})
    sheet = book.add_worksheet()
    formats = [book.add_format({"num_format": _number_format(each)}) for each in spool.columns]
    bold, widths = book.add_format({"bold": True}), [len(each.name) for each in spool.columns]
    for place, column in enumerate(spool.columns):
        _write_text(sheet, 0, place, column.name, bold)

    for line, cells in enumerate(_cells(spool), 1):
        for place, (text, value) in enumerate(cells):
            if text is None:
                continue
            widths[place] = max(widths[place], len(text))
            if isinstance(value, str):
                _write_text(sheet, line, place, value)
            else:
                sheet.write(line, place, value, formats[place])

    for place, width in enumerate(widths):
        sheet.set_column(place, place, min(width + 3, _WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, spool.count, len(widths) - 1)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    return spool.count


def _checked(columns: Sequence[ResultColumn], batches: Iterable[Rows]) -> Iterator[Rows]:
    """Refuses what a sheet would cut off."""
    count = 0
    for rows in batches:
        if (count := count + len(rows)) > MOST_ROWS:
            raise WayhouseError(
                f"A workbook holds {MOST_ROWS:,} rows, and there are more; {_INSTEAD}."
            )
        for column, texts in zip(columns, zip(*rows, strict=True), strict=True):
            if max(map(len, filter(None, texts)), default=0) > _LONGEST_TEXT:
                raise WayhouseError(
                    f"A workbook's cell holds {_LONGEST_TEXT:,} characters, and {column.name} has "
                    f"a longer value; leave that column out, or {_INSTEAD}."
                )
        yield rows


def _cells(spool: Spool) -> Iterator[tuple[tuple[str | None, Any], ...]]:
    """Yields each row's cells, each as its text and as the value to write."""
    for batch in spool.texts():
        by_column = []
        for column in spool.columns:
            texts = values = batch[column.name].to_pylist()
            if column.is_number:
                values = [text and _number(text) for text in texts]
            elif column.type in ("boolean", *_TIME_FORMATS) and not column.is_array:
                values = converted(column, batch[column.name]).to_pylist()
                values = [t if _is_too_early(v) else v for t, v in zip(texts, values, strict=True)]
            by_column.append(zip(texts, values, strict=True))
        yield from zip(*by_column, strict=True)


def _number(text: str) -> float | str:
    """A whole number of over 15 digits, such as an id, would have its last digits changed."""
    number = float(text)
    is_changed = abs(number) >= _EXACT_BELOW and "e" not in text
    return text if is_changed or not math.isfinite(number) else number


def _is_too_early(value: object) -> bool:
    if isinstance(value, timedelta):
        return value < timedelta()
    return isinstance(value, date) and value.isoformat() < _FIRST_DAY


def _number_format(column: ResultColumn) -> str:
    if column.type == "bigint" or (column.type == "numeric" and column.decimals <= 6):
        return f"0.{'0' * column.decimals}".rstrip(".")  # General shows 12 digits as 1.2E+11
    return _TIME_FORMATS.get(column.type, "General")


def _write_text(sheet: Any, line: int, place: int, text: str, *style: Any) -> None:
    """Never as a formula, a link or a number."""
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(line, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(line, place, text, *style)

"""Writes CSV, to a file or a pipe."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from mage_project.utils.values.spreadsheets import as_text
from mage_project.utils.writers.columns import ResultColumn, Rows


def write(columns: Sequence[ResultColumn], batches: Iterable[Rows], path: Path) -> int:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = (row for batch in batches for row in batch)
        is_text = [not column.is_number for column in columns]
        return write_csv(file, [column.name for column in columns], rows, is_text)


def write_csv(
    file: TextIO,
    header: Sequence[str | None],
    rows: Iterable[Sequence[str | None]],
    is_text: Sequence[bool],
) -> int:
    """Returns the count of rows. Text that a spreadsheet would run as a formula is marked."""
    writer, count = csv.writer(file, lineterminator="\n"), 0
    writer.writerow(as_text(name or "") for name in header)
    for row in rows:
        writer.writerow(
            [as_text(v) if v and text else v for v, text in zip(row, is_text, strict=True)]
        )
        count += 1
    return count

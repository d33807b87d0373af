"""Prints rows: as a table for a person, as CSV for a program."""

import csv
import sys
from collections.abc import Iterable, Sequence
from itertools import islice

import click

from mage_project.utils.values.spreadsheets import as_text

_WIDEST_CELL = 80

Row = Sequence[str | None]


def print_csv(header: Row, rows: Iterable[Row], is_text: Sequence[bool]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(as_text(name or "") for name in header)
    for row in rows:
        writer.writerow(
            as_text(v) if v and text else v for v, text in zip(row, is_text, strict=True)
        )


def print_table(
    header: Row, rows: Iterable[Row], is_text: Sequence[bool], most_rows: int | None = 1000
) -> None:
    """Padded by hand: Rich needs over a second for the thousand rows of a full `status`."""
    rows = iter(rows)
    lines = [[*map(_shown, row)] for row in (header, *islice(rows, most_rows))]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    for line in lines:
        cells = zip(line, widths, is_text, strict=True)
        click.echo("  ".join(c.ljust(w) if text else c.rjust(w) for c, w, text in cells).rstrip())
    if next(rows, None):
        click.echo(f"These are the first {most_rows:,} rows; pipe the output to get all.")


def _shown(value: str | None) -> str:
    """Control characters in data must not reach the terminal."""
    text = value or ""
    text = text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)

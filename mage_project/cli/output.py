"""Prints rows: as a table for a person, as CSV for a program."""

import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice

import click

from mage_project.utils.writers.csv_file import write_csv

_WIDEST_CELL = 80
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")
_LABEL = re.compile(r"(^|_)(id|year|zip|code|key)$", re.IGNORECASE)
_COORDINATE = re.compile(r"(^|_)(lat|lon|lng|latitude|longitude)($|_)", re.IGNORECASE)
_MOST_DECIMALS, _DECIMALS_OF_DEGREES = 4, 6

Row = Sequence[str | None]


def print_csv(header: Row, rows: Iterable[Row], is_text: Sequence[bool]) -> None:
    write_csv(sys.stdout, header, rows, is_text)


def print_table(
    header: Row, rows: Iterable[Row], is_text: Sequence[bool], most_rows: int | None = 1000
) -> None:
    """Padded by hand: Rich needs over a second for the thousand rows of a full `status`."""
    rows = iter(rows)
    columns = []
    for text, (name, *values) in zip(
        is_text, zip(header, *islice(rows, most_rows), strict=True), strict=True
    ):
        cells = [*map(_shown, (name, *(values if text else readable_numbers(name or "", values))))]
        width = max(map(len, cells))
        cells.insert(1, "─" * width)
        columns.append([cell.ljust(width) if text else cell.rjust(width) for cell in cells])
    for line in zip(*columns, strict=True):
        click.echo("  ".join(line).rstrip())
    if next(rows, None):
        click.echo(f"These are the first {most_rows:,} rows; pipe the output or use -o to get all.")


def readable_numbers(name: str, values: Row) -> Row:
    """Gives a column's numbers one count of decimals, and commas between their thousands.

    Ids and years are left as they are, by the column's name.
    """
    numbers = {text: Decimal(text) for text in values if text and _NUMBER.fullmatch(text)}
    if not numbers or _LABEL.search(name):
        return values
    most = _DECIMALS_OF_DEGREES if _COORDINATE.search(name) else _MOST_DECIMALS
    decimals = max(0, *(-int(number.as_tuple().exponent) for number in numbers.values()))
    if decimals > most:
        rounded = (f"{number:.{most}f}".rstrip("0") for number in numbers.values())
        decimals = max(len(text.partition(".")[2]) for text in rounded)
    commas = "," if any(abs(number) >= 10_000 for number in numbers.values()) else ""

    def shown(number: Decimal) -> str:
        is_tiny = number.adjusted() < 1 - most and number != round(number, most)
        is_huge = number.adjusted() > 20
        return f"{number:.3g}" if is_tiny or is_huge else f"{number:{commas}.{decimals}f}"

    return [shown(numbers[text]) if text in numbers else text for text in values]


def printable(text: str) -> str:
    """Control characters in data must not reach the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _shown(value: str | None) -> str:
    text = value or ""
    return printable(text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + "…")

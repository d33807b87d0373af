"""Finds the header of a table whose columns are known, and gives columns their names."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Self

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.readers.lines import HEAD_ROWS, printable
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.quoting import SEPARATORS, Dialect, Record
from mage_project.utils.readers.rows import LINE, PROBLEM

_INDEX_KEYS = {"column1", "unnamed0", "index", "indexlevel0"}


@dataclass(frozen=True)
class Head:
    """The start of a text file or of a sheet."""

    records: Callable[[str], Iterator[Record]]
    """Its first records, if this were the separator."""
    separators: Sequence[str]
    reading: ReadingOptions

    @classmethod
    def of_lines(cls, lines: Sequence[str], reading: ReadingOptions) -> Self:
        def records(separator: str) -> Iterator[Record]:
            dialect = Dialect(separator, is_spaced=True, has_quotes=reading.quotes != "none")
            return islice(dialect.records(lines), HEAD_ROWS)

        return cls(records, SEPARATORS, reading)


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    first_row: int
    """The line after the header, from 1."""
    is_spaced: bool = False
    header: Sequence[str] = ()
    """The names as the file spells them."""
    title: str = ""
    least_fields: int | None = None
    """Set where rows leave off their last, empty fields."""

    @classmethod
    def of_header(cls, header: Record, separator: str, width: int = 0) -> Self:
        """Up to `width`, columns need no name."""
        cells = header.cells + [""] * (width - len(header.cells))
        unquoted = "".join(header.text.split('"')[::2])
        is_spaced = unquoted.count(f"{separator} ") == unquoted.count(separator) > 0
        names = distinct_names(cells)
        return cls(separator, names, header.line + header.length, is_spaced, cells)


FindLayout = Callable[[Head], Layout]
"""Refuses a file that has no table of the expected kind."""


def key(name: str) -> str:
    """A name without what people change in it: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def is_index(name: str) -> bool:
    """Whether this is the row number that pandas or R left in front."""
    return key(name) in _INDEX_KEYS


def distinct_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Names the unnamed by their position, and numbers those that repeat."""
    limits.check_column_count(len(names))
    distinct, used = [], {LINE, PROBLEM, *taken}
    for position, given in enumerate(names, 1):
        stem = given.replace("\0", "").encode(errors="replace").decode() or f"column_{position}"
        if re.fullmatch(r"\*|\^.*\$", stem, re.DOTALL):
            stem += "_"  # Polars would take the name for a pattern
        spellings = chain([stem], (f"{stem}_{repeat}" for repeat in count(2)))
        distinct.append(next(name for name in spellings if name not in used))
        used.add(distinct[-1])
    return distinct


def header_with(wanted: Iterable[str], what: str, at_least: int = 1) -> FindLayout:
    """Finds the first record that holds some of the wanted names; what is above it is a title."""
    wanted_keys = {key(name) for name in wanted}

    def is_header(record: Record) -> bool:
        names = record.cells
        return len(names) > 1 and len(wanted_keys & set(map(key, names))) >= at_least

    def find(head: Head) -> Layout:
        for separator in head.separators:
            if header := next(filter(is_header, head.records(separator)), None):
                return Layout.of_header(header, separator)
        texts = (record.text.strip() for record in head.records(head.separators[0]))
        start = printable(next(filter(None, texts), "")[:60])
        raise Refused(f"it is not {what}: no such header is in it, and it starts {start!r}")

    return find

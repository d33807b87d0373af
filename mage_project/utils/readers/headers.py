"""Finds a delimited file's header, its separator, and the names of its columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.readers.rows import LINE, PROBLEM

SEPARATORS = ",;\t|"
_INDEX_KEYS = {"column1", "unnamed0", "index", "indexlevel0"}

csv.field_size_limit(limits.MAX_LINE_BYTES)


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    first_row: int
    """The line after the header, from 1."""
    is_spaced: bool = False
    """Whether a space follows each separator, and so is no part of the values."""

    @classmethod
    def of_header(cls, line: str, number: int, separator: str) -> Self:
        is_spaced = line.count(f"{separator} ") == line.count(separator) > 0
        return cls(separator, distinct_names(split(line, separator)), number + 1, is_spaced)


FindLayout = Callable[[Sequence[str]], Layout]
"""From a file's first lines. Refuses a file that has no table of the expected kind."""


def key(name: str) -> str:
    """A name without what people change in it: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def is_index(name: str) -> bool:
    """Whether this is the row number that pandas or R left in front."""
    return key(name) in _INDEX_KEYS


def split(line: str, separator: str) -> list[str]:
    """The line's fields, without the empty ones at its end."""
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    fields = [field.strip() for field in next(reader, [])]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def distinct_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Names the unnamed by their position, and numbers those that repeat."""
    limits.check_column_count(len(names))
    distinct, used = [], {LINE, PROBLEM, *taken}
    for position, given in enumerate(names, 1):
        stem = given.replace("\0", "") or f"column_{position}"
        spellings = chain([stem], (f"{stem}_{repeat}" for repeat in count(2)))
        distinct.append(next(name for name in spellings if name not in used))
        used.add(distinct[-1])
    return distinct


def header_with(wanted: Iterable[str], what: str, at_least: int = 1) -> FindLayout:
    """Finds the first line that holds some of the wanted names; what is above it is a title."""
    wanted_keys = {key(name) for name in wanted}

    def find(lines: Sequence[str]) -> Layout:
        for number, line in enumerate(lines, 1):
            for separator in SEPARATORS:
                names = split(line, separator)
                if len(names) > 1 and len(wanted_keys & set(map(key, names))) >= at_least:
                    return Layout.of_header(line, number, separator)
        start = next((line.strip() for line in lines if line.strip()), "")
        raise Refused(f"it is not {what}: no such header is in it, and it starts {start[:60]!r}")

    return find


def any_header(lines: Sequence[str]) -> Layout:
    """For a table of unknown columns: the first line that is about as wide as most."""
    separator = likeliest_separator(lines)
    rows = [split(line, separator) for line in lines]
    usual_width = Counter(len(row) for row in rows if row).most_common(1)
    for number, row in enumerate(rows, 1):
        names = 1 + sum(map(bool, row[1:]))  # an index column has no name
        if row and names * 2 > usual_width[0][0]:
            return Layout.of_header(lines[number - 1], number, separator)
    raise Refused("it has no header and no rows")


def likeliest_separator(lines: Sequence[str]) -> str:
    """The one that cuts the most lines into the same number of fields."""

    def evidence(separator: str) -> tuple[int, bool]:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator))
        # On a tie the comma loses: it also stands inside numbers and sentences.
        agreeing = max((count for width, count in widths.items() if width > 1), default=0)
        return (agreeing if agreeing * 2 > widths.total() - widths[0] else 0, separator != ",")

    best = max(SEPARATORS, key=evidence)
    return best if evidence(best)[0] else ","

"""Turns lines into records. All that reads delimited text treats quotes by this one rule.

A quote that starts a field encloses it, as in RFC 4180; any other is plain text. One that is never
closed spoils its own line only.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from mage_project.utils import limits

SEPARATORS = ",;\t|"
_NUMBER = re.compile(r'("?)-?[0-9][-0-9.,:/T ]*\1')
_ENCLOSED = re.compile(rf'(^|[{SEPARATORS}]) *"(?:[^"]++|"")*+" *($|[{SEPARATORS}])')

csv.field_size_limit(limits.MAX_HELD_BYTES)


class Record(NamedTuple):
    line: int
    fields: list[str] | None
    """None if its quotes don't pair up."""
    text: str = ""
    length: int = 1
    """How many lines it takes."""
    may_be_rows: bool = False
    """Whether its lines could as well be rows of their own, between two stray quotes."""

    @property
    def cells(self) -> list[str]:
        """Its trimmed fields, without the empty ones at its end."""
        cells = [field.strip() for field in self.fields or ()]
        while cells and not cells[-1]:
            cells.pop()
        return cells


@dataclass(frozen=True)
class Dialect:
    separator: str
    is_spaced: bool = False
    """Whether a space follows each separator, and so is no part of the values."""
    has_quotes: bool = True
    width: int | None = None
    """How many fields a row has, once that is known."""

    def records(
        self,
        lines: Sequence[str],
        first_line: int = 1,
        following: Callable[[], Iterable[str]] = tuple,
    ) -> Iterator[Record]:
        """Yields those that start in `lines`, which have their ends. The last may run on."""
        start = spoiled_until = 0
        while start < len(lines):
            number, text = first_line + start, lines[start].rstrip("\r\n")
            if '"' not in text or not self.has_quotes:
                record = Record(number, self._split_plainly(text), text)
            else:
                rest = chain(map(lines.__getitem__, range(start, len(lines))), following())
                # A quote that opens inside a stretch that failed would fail in the same place.
                record, tried = self._record(number, [text] if start < spoiled_until else rest)
                if record.fields is None:
                    spoiled_until = max(spoiled_until, start + tried - 1)
            yield record
            start += record.length

    def is_one_record_a_line(self, data: bytes) -> bool:
        """Whether all quotes pair up within their lines, so that any CSV reader agrees with us."""
        if b'"' not in data or not self.has_quotes:
            return True
        if self.is_spaced:
            return False
        ends = rf"\x{ord(self.separator):02x}\r\n"
        field = rf'(?:"(?:[^"\r\n]|"")*"|[^"{ends}][^{ends}]*|)'
        whole = pa.array([data], pa.large_binary())
        return bool(pc.match_substring_regex(whole, rf"^(?:{field}[{ends}])*{field}$")[0].as_py())

    def shows_plain_quotes(self, lines: Sequence[str]) -> bool:
        """Whether a value goes on after its quotes, as in `"Old" Road`, and none is enclosed."""
        quoted = [line.rstrip("\r\n") for line in lines if '"' in line]
        goes_on = re.compile(
            rf'(^|[{self.separator}])"[^"{self.separator}]+" *[^" {self.separator}]'
        )
        return (
            any(map(goes_on.search, quoted))
            and not any(map(_ENCLOSED.search, quoted))
            and all(line.count(self.separator) + 1 == self.width for line in quoted)
        )

    def _record(self, number: int, lines: Iterable[str]) -> tuple[Record, int]:
        """Also returns how many lines it looked at."""
        taken: list[str] = []
        fields = self._split(_noting(lines, taken))
        first = taken[0].rstrip("\r\n")
        if fields is None:
            return Record(number, self._split_odd(first), first), len(taken)
        may_be_rows = len(taken) > 1 and self._look_like_rows(taken, fields)
        if may_be_rows and self.width and len(fields) != self.width:
            return Record(number, None, first), len(taken)
        text = "".join(taken).rstrip("\r\n")
        return Record(number, fields, text, len(taken), may_be_rows), len(taken)

    def _split(self, lines: Iterable[str]) -> list[str] | None:
        reader = csv.reader(
            lines, delimiter=self.separator, strict=True, skipinitialspace=self.is_spaced
        )
        try:
            return next(reader)
        except csv.Error:
            return None

    def _split_plainly(self, text: str) -> list[str]:
        fields = text.split(self.separator)
        return [field.lstrip(" ") for field in fields] if self.is_spaced else fields

    def _split_odd(self, text: str) -> list[str] | None:
        """Takes spaces after a closing quote, and quoted words at the start of a value."""
        if fields := self._split([re.sub(rf'" +(?=[{self.separator}]|$)', '"', text)]):
            return fields
        fields = self._split_plainly(text)
        are_paired = all(field.count('"') % 2 == 0 for field in fields if field.startswith('"'))
        is_enclosed = _ENCLOSED.search(text) or any(f[:1] == f[-1:] == '"' for f in fields)
        return fields if are_paired and not is_enclosed else None

    def _look_like_rows(self, lines: list[str], fields: list[str]) -> bool:
        width = self.width or len(fields)
        first, *others = (self._split_plainly(line.strip("\r\n")) for line in lines if line.strip())
        numbers = [at for at, field in enumerate(first[:width]) if _NUMBER.fullmatch(field)]

        def is_row(row: list[str]) -> bool:
            is_prose = any(field.startswith(" ") for field in row[1:])
            if len(row) != width or is_prose:
                return False
            filled = [row[at] for at in numbers if row[at]]
            return all(map(_NUMBER.fullmatch, filled)) and bool(filled or not numbers)

        return len(first) >= width > 1 and sum(map(is_row, others)) * 2 >= len(others)


def _noting(lines: Iterable[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line

"""Finds the type of a column of text from its values, batch by batch."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from mage_project.datasets.table.text_types import read_as, read_exactly
from mage_project.storage.column_types import common_type
from mage_project.utils.readers.rows import LINE, Rows
from mage_project.utils.values.conversion import kind_of, spelled
from mage_project.utils.values.dates import MarkedWithAZone
from mage_project.utils.values.notation import NO_VALUE, Ambiguous, Notation

_NARROWEST_FIRST = {
    "boolean": ["boolean"],
    "number": ["bigint", "double precision"],
    "date": ["date", "timestamp", "timestamptz"],
}
_SAMPLED_VALUES = 20
_LONG_INTEGER = 10**15


@dataclass(frozen=True)
class Finding:
    """What the values so far show of a column."""

    type: str | None = None
    """None while there has been no value."""
    why_text: str = ""
    first_value: str = ""
    long_integer: str = ""
    """Where a whole number is that a double might round."""

    def merged(self, later: "Finding") -> "Finding":
        if later.type is None or self.type == "text":
            return self
        if self.type is None:
            return later
        sql_type = common_type(self.type, later.type)
        long_integer = self.long_integer or later.long_integer
        if sql_type == "double precision" and long_integer:
            return Finding("text", f"{long_integer}, which has too many digits beside fractions")
        why = later.why_text or f"{later.first_value}, which is no {self.type}"
        return Finding(sql_type, why if sql_type == "text" else "", self.first_value, long_integer)


class Typed(NamedTuple):
    finding: Finding
    values: pl.Series
    problem: pl.Expr | None = None


def infer(text: pl.Series, rows: Rows, so_far: str | None, notation: Notation) -> Typed:
    """Finds the narrowest type, from the one so far, that holds all these values unchanged."""
    if not (sample := _first_values(text)):
        return Typed(Finding(), read_as(text, so_far, notation) if so_far else text)
    first = value_at(rows, text, min(sample))
    candidates = [so_far, *wider_than(so_far)] if so_far else _candidates([*sample.values()])
    misfits = []
    for sql_type in candidates:
        try:
            values = read_exactly(text, sql_type, notation)
        except Ambiguous as doubt:
            misfits.append(text.str.contains(doubt.value, literal=True).arg_true()[0])
            if isinstance(doubt, MarkedWithAZone):
                continue  # timestamptz may take it
            why = f"{value_at(rows, text, misfits[-1])}: {doubt.question}"
            return Typed(Finding("text", why), text)
        if (lost := _lost(text, values)).is_empty():
            return Typed(Finding(sql_type, "", first, _long_integer(rows, values)), values)
        misfits.append(lost[0])
    # The value to name is the one that stopped the type that got furthest.
    why = _why_text(rows, text, max(misfits)) if misfits else ""
    return Typed(Finding("text", why, first), text)


def _why_text(rows: Rows, text: pl.Series, position: int) -> str:
    if any(map(str.isdigit, text[position])):
        return f"{value_at(rows, text, position)} (--types can give it a type)"
    return f"{value_at(rows, text, position)} (--null can name that as no value)"


def _first_values(text: pl.Series) -> dict[int, str]:
    """Returns some values by their position, without those that stand for no value."""
    for some in (text.head(5 * _SAMPLED_VALUES), text):
        cells = some.str.strip_chars()
        if len(positions := (~cells.is_in(NO_VALUE)).arg_true().head(_SAMPLED_VALUES)):
            return dict(zip(positions, cells.gather(positions), strict=True))
    return {}


def _candidates(sample: list[str]) -> list[str]:
    """A column that is mostly words is text, with nothing to try or to explain."""
    kinds = Counter(filter(None, map(kind_of, sample))).most_common(1)
    if not kinds or kinds[0][1] * 2 < len(sample):
        return []
    types = _NARROWEST_FIRST.get(kinds[0][0], [])
    # The sample rules out the narrowest type at less cost than all values would.
    has_more = kinds[0][0] == "date" and any(":" in each for each in sample)
    return types[1:] if has_more else types


def wider_than(sql_type: str) -> list[str]:
    types = (each for family in _NARROWEST_FIRST.values() for each in family)
    return [each for each in types if each != sql_type and common_type(each, sql_type) == each]


def _lost(text: pl.Series, values: pl.Series) -> pl.Series:
    """Returns the positions of the values that were there and are null now."""
    positions = (values.is_null() & text.is_not_null()).arg_true()
    return positions.filter(~text.gather(positions).str.strip_chars().is_in(NO_VALUE))


def _long_integer(rows: Rows, values: pl.Series) -> str:
    if not values.dtype.is_integer():
        return ""
    positions = ((values >= _LONG_INTEGER) | (values <= -_LONG_INTEGER)).arg_true()
    return value_at(rows, values, positions[0]) if len(positions) else ""


def value_at(rows: Rows, values: pl.Series, position: int) -> str:
    value = spelled(values.slice(position, 1)).item()
    return f"{rows.place(rows.frame[LINE][position])} has {value[:60]!r}"

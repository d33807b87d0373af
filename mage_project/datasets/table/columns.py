"""Finds a column's type from its values, batch by batch, and brings the values to that type."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from mage_project.datasets.table.text_types import read_as, read_exactly
from mage_project.storage.column_types import common_type, polars_type, storable
from mage_project.utils.readers.rows import LINE, Rows
from mage_project.utils.values.conversion import kind_of, spelled, unreadable
from mage_project.utils.values.dates import MarkedWithAZone
from mage_project.utils.values.notation import NO_VALUE, Ambiguous, Notation

_NARROWEST_FIRST = {
    "boolean": ["boolean"],
    "number": ["bigint", "double precision"],
    "date": ["date", "timestamp", "timestamptz"],
}
_SAMPLED_VALUES = 20
_LONG_INTEGER = 10**15
_WAYS_ON = "name what stands for no value with --null, or give the column a type with --types"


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
        sql_type, long_integer = (
            common_type(self.type, later.type),
            self.long_integer or later.long_integer,
        )
        if sql_type == "double precision" and long_integer:
            return Finding("text", f"{long_integer}, which has too many digits beside fractions")
        why = later.why_text or f"{later.first_value}, which is no {self.type}"
        return Finding(sql_type, why if sql_type == "text" else "", self.first_value, long_integer)


class Typed(NamedTuple):
    finding: Finding
    values: pl.Series
    problem: pl.Expr | None = None


@dataclass(frozen=True)
class ColumnReader:
    name: str
    """As the file has it."""
    own_type: str | None
    """The type that the file's format gives it."""
    known_type: str | None
    asked_type: str | None
    notation: Notation

    def type_of(self, finding: Finding) -> str:
        return self.asked_type or finding.type or self.known_type or self.own_type or "text"

    def read(self, rows: Rows, so_far: Finding) -> Typed:
        """The values have the type so far, unless the finding that comes with them says another."""
        given, sql_type = rows.frame[self.name], self.type_of(so_far)
        if given.null_count() == len(given):
            return Typed(Finding(), pl.Series(dtype=polars_type(sql_type)).clear(len(given)))
        expected = self.asked_type or so_far.type or self.known_type
        if expected == "text":
            return Typed(Finding("text"), spelled(given))
        if self.own_type and self._keeps_own_type(self.own_type, expected):
            return self._as_stored(given, rows)
        try:
            if self.asked_type or self.known_type:
                return self._with_rejects(spelled(given), sql_type)
        except Ambiguous as doubt:
            raise doubt.located(rows) from None
        return self._inferred(given, rows, so_far.type)

    def _keeps_own_type(self, own: str, expected: str | None) -> bool:
        is_wider = (
            own != "text" and not self.asked_type and common_type(own, expected or own) == own
        )
        return expected in (None, own) or is_wider

    def _as_stored(self, given: pl.Series, rows: Rows) -> Typed:
        in_nanoseconds = given.dtype == pl.Time or getattr(given.dtype, "time_unit", "") == "ns"
        if in_nanoseconds and self.own_type != "text" and not self.asked_type:
            is_finer = given.to_physical() % 1000 != 0
            if is_finer.any() and self.known_type:
                return self._with_rejects(spelled(given), str(self.own_type))
            if is_finer.any():
                where = _at(rows, given, is_finer.arg_true()[0])
                why = f"{where}, which is finer than microseconds; --types can cut it to those"
                return Typed(Finding("text", why), spelled(given))
        return Typed(Finding(self.own_type), storable(given)[1])

    def _with_rejects(self, text: pl.Series, sql_type: str) -> Typed:
        """The type is settled, but for widening, so a value that it cannot hold is a reject."""
        if sql_type == "bytea":
            return Typed(Finding("text"), text)
        if self.asked_type:
            values = read_as(text, sql_type, self.notation)
        else:
            if self.own_type and (shared := common_type(self.own_type, sql_type)) != "text":
                sql_type = shared
            values = read_exactly(text, sql_type, self.notation)
            for wider in _wider_than(sql_type):
                if values.null_count() > text.null_count():
                    more = read_exactly(text, wider, self.notation)
                    if more.count() > values.count():
                        sql_type, values = wider, more
        expected = f"of the column's type, {sql_type}; {_WAYS_ON}"
        is_whole = values.null_count() == text.null_count()
        return Typed(
            Finding(sql_type), values, None if is_whole else unreadable(text, values, expected)
        )

    def _inferred(self, text: pl.Series, rows: Rows, so_far: str | None) -> Typed:
        if not (sample := _first_values(text)):
            return Typed(Finding(), read_as(text, so_far, self.notation) if so_far else text)
        first = _at(rows, text, min(sample))
        candidates = [so_far, *_wider_than(so_far)] if so_far else _candidates([*sample.values()])
        nearest: pl.Series | None = None
        for sql_type in candidates:
            try:
                values = read_exactly(text, sql_type, self.notation)
            except Ambiguous as doubt:
                if isinstance(doubt, MarkedWithAZone):
                    continue  # which timestamptz takes
                where = _at(rows, text, text.str.contains(doubt.value, literal=True).arg_true()[0])
                return Typed(Finding("text", f"{where}: {doubt.question}"), text)
            if (lost := _lost(text, values)).is_empty():
                return Typed(Finding(sql_type, "", first, _long_integer(rows, values)), values)
            if nearest is None or len(lost) < len(nearest):
                nearest = lost
        why = "" if nearest is None else f"{_at(rows, text, nearest[0])}; {_WAYS_ON}"
        return Typed(Finding("text", why, first), text)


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


def _wider_than(sql_type: str) -> list[str]:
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
    return _at(rows, values, positions[0]) if len(positions) else ""


def _at(rows: Rows, values: pl.Series, position: int) -> str:
    value = spelled(values.slice(position, 1)).item()
    return f"{rows.place(rows.frame[LINE][position])} has {value[:60]!r}"

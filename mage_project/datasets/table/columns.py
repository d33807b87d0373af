"""Brings a column to its type: the one asked for, the table's, the file's own, or one inferred."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from mage_project.datasets.table.inference import Finding, Typed, infer, value_at, wider_than
from mage_project.datasets.table.text_types import read_as, read_exactly, read_plainly
from mage_project.storage.column_types import common_type, polars_type, storable
from mage_project.utils.readers.rows import Rows
from mage_project.utils.values.conversion import spelled, unreadable
from mage_project.utils.values.notation import Ambiguous, Notation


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

    def shortcut(self, so_far: Finding) -> pl.Expr | None:
        if self.own_type or not so_far.type:
            return None
        if so_far.type != "bigint" and not self.notation.has_decimal_points(self.name):
            return None
        return read_plainly(pl.col(self.name), so_far.type)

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
        if not (self.asked_type or self.known_type):
            return infer(given, rows, so_far.type, self.notation)
        try:
            return self._with_rejects(spelled(given), sql_type)
        except Ambiguous as doubt:
            raise doubt.located(rows) from None

    def _keeps_own_type(self, own: str, expected: str | None) -> bool:
        if expected is None or expected == own:
            return True
        return not self.asked_type and own != "text" and common_type(own, expected) == own

    def _as_stored(self, given: pl.Series, rows: Rows) -> Typed:
        in_nanoseconds = given.dtype == pl.Time or getattr(given.dtype, "time_unit", "") == "ns"
        if in_nanoseconds and self.own_type != "text" and not self.asked_type:
            is_finer = given.to_physical() % 1000 != 0
            if is_finer.any() and self.known_type:
                return self._with_rejects(spelled(given), str(self.own_type))
            if is_finer.any():
                where = value_at(rows, given, is_finer.arg_true()[0])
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
            for wider in wider_than(sql_type):
                if values.null_count() > text.null_count():
                    more = read_exactly(text, wider, self.notation)
                    if more.count() > values.count():
                        sql_type, values = wider, more
        if values.null_count() == text.null_count():
            return Typed(Finding(sql_type), values)
        expected = (
            f"of the column's type, {sql_type}; if it stands for no value, name it with --null"
        )
        return Typed(Finding(sql_type), values, unreadable(text, values, expected))


def read_columns(
    rows: Rows, readers: Mapping[str, ColumnReader], so_far: Mapping[str, Finding]
) -> dict[str, Typed]:
    """Plain numbers of the type so far are read all at once, and the rest column by column."""
    shortcuts = (reader.shortcut(so_far[name]) for name, reader in readers.items())
    plain = rows.frame.select(each for each in shortcuts if each is not None)
    whole = {c.name: c for c in plain if c.null_count() == rows.frame[c.name].null_count()}
    return {
        name: Typed(so_far[name], whole[reader.name])
        if reader.name in whole
        else reader.read(rows, so_far[name])
        for name, reader in readers.items()
    }

"""Spells the typed cells of JSON and of workbooks as text, from which columns get their types."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

from mage_project.utils.values.conversion import kind_of
from mage_project.utils.values.json_texts import json_text

_EXACT_WHOLE_NUMBERS = 10**15


class CellTypes:
    """Notes which kinds of cells each column holds."""

    def __init__(self) -> None:
        self.seen: dict[Any, set[type]] = defaultdict(set)
        self._first_texts: dict[Any, str] = {}

    def add(self, cells: Iterable[tuple[Hashable, Any]]) -> None:
        for column, cell in cells:
            self.seen[column].add(type(cell))
            if column not in self._first_texts and isinstance(cell, str) and cell:
                self._first_texts[column] = cell

    def declared(self, column: Hashable) -> str | None:
        """Strings stay text even if they look like numbers. Dates are often saved as strings."""
        kinds = self.seen.get(column, set()) - {type(None)}
        if kinds & {dict, list}:
            return "jsonb"
        is_date = kind_of(self._first_texts.get(column, "")) == "date"
        return "text" if kinds == {str} and not is_date else None


def cell_text(cell: Any, sql_type: str | None = None) -> str | None:
    if cell is None:
        return None
    if sql_type == "jsonb":
        return json_text(cell)
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _EXACT_WHOLE_NUMBERS:
        return str(int(cell))
    return json_text(cell).strip('"')

"""What the readers of all formats share: a table that is read piece by piece, into given types."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

import polars as pl
import polars.selectors as cs

from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers.lines import HEAD_ROWS
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.rows import LINE, Rows
from mage_project.utils.values.conversion import Types, convert_frame
from mage_project.utils.values.notation import Ambiguous, Hints, Notation, Spellings

Piece = Callable[[Types], Rows]
"""Decodes some rows, on any thread. It may give columns the types already, if that is quicker."""


class TabularFile(ABC):
    def __init__(
        self,
        schema: Mapping[str, pl.DataType],
        reading: ReadingOptions,
        hints: Hints,
        separator: str = "",
    ) -> None:
        self.schema = pl.Schema(schema)
        self.names = list(schema)
        self.declared: dict[str, str] = {}
        """The SQL types of those string columns that the format has typed: text, jsonb or uuid."""
        self.notes: list[str] = []
        """What the user should know of how the file was understood."""
        head, whole = Spellings(self._first_rows), Spellings(self._all_rows)
        self.notation = Notation(reading, hints, separator, head, whole)

    @abstractmethod
    def pieces(self) -> Iterator[Piece]: ...

    def read(self, types: Types, required: Collection[str] = ()) -> Iterator[Rows]:
        """Yields batches in which each row has the given types, or else is a reject."""
        notation = self.notation_for(types)

        def convert(piece: Piece) -> Rows:
            rows = self._with_nulls(piece(types))
            try:
                return rows.sifted(convert_frame(rows.frame, types, notation, required))
            except Ambiguous as doubt:
                raise doubt.located(rows) from None

        return map_in_order(convert, self.pieces())

    def notation_for(self, types: Types) -> Notation:
        """Columns of words have no say in how the others spell their numbers and dates."""
        typed = [name for name, dtype in types.items() if dtype and dtype != pl.String]
        return replace(self.notation, related=typed)

    def _with_nulls(self, rows: Rows) -> Rows:
        if not (texts := self.notation.reading.null_texts()):
            return rows
        cells = (cs.string() | cs.numeric()) - cs.by_name(LINE)
        spelling = cells.cast(pl.String).str.strip_chars()
        is_null = spelling.is_in(texts) | spelling.str.strip_suffix(".0").is_in(texts)
        kept = pl.when(~is_null).then(cells)
        return replace(rows, frame=rows.frame.with_columns(kept))

    def _first_rows(self) -> Iterator[pl.DataFrame]:
        yield next(self._all_rows(), pl.DataFrame()).head(HEAD_ROWS)

    def _all_rows(self) -> Iterator[pl.DataFrame]:
        return (self._with_nulls(piece({})).frame for piece in self.pieces())

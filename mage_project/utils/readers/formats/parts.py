"""Reads a folder of part files as one table, with its `key=value` folders as columns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import first_bytes
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.part_folders import part_files, partition_values, table_format
from mage_project.utils.readers.rows import LINE, Rows
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types, spelled
from mage_project.utils.values.notation import Hints


class PartsFolder(TabularFile):
    """Columns are matched by name in any letter case. A part may lack some."""

    def __init__(
        self,
        folder: Path,
        open_part: Callable[[Path], TabularFile],
        reading: ReadingOptions,
        hints: Hints,
    ) -> None:
        if name := table_format(folder):
            raise Refused(
                f"it is a table in the {name} format, whose files include rows that were removed; "
                "export it as plain Parquet and load that"
            )
        self.folder, self.open_part = folder, open_part
        self.files = [file for file in part_files(folder) if first_bytes(file).strip()]
        if not self.files:
            raise Refused("it is a folder with no part files that hold anything")
        self._spellings: dict[str, str] = {}
        kinds: dict[str, set[tuple[pl.DataType, str | None]]] = {}
        notes: dict[str, None] = {}
        for file in self.files:  # one by one, as there may be thousands
            with self._naming(file):
                part = open_part(file)
            notes |= dict.fromkeys(part.notes)
            for own, name in self._names(part.names).items():
                kinds.setdefault(name, set()).add((part.schema[own], part.declared.get(own)))
            for name in self._keys(file, part):
                kinds.setdefault(name, set()).add((pl.String(), None))
            limits.check_column_count(len(kinds))
        shared = {name: _shared_kind(each) for name, each in kinds.items()}
        schema = {name: dtype for name, (dtype, _) in shared.items()}
        super().__init__(schema, reading, hints, part.notation.separator)
        self.declared = {name: sql_type for name, (_, sql_type) in shared.items() if sql_type}
        self.notes += notes

    def pieces(self) -> Iterator[Piece]:
        for file in self.files:
            with self._naming(file):
                part = self.open_part(file)
                for piece in part.pieces():
                    yield partial(self._rows, file, part, piece)

    def _rows(self, file: Path, part: TabularFile, piece: Piece, _: Types) -> Rows:
        with self._naming(file):
            rows = piece({})
        given = {name: rows.frame[own] for own, name in self._names(part.names).items()}
        keys = self._keys(file, part)

        def column(name: str, dtype: pl.DataType) -> pl.Series:
            if name not in given:
                return pl.repeat(keys.get(name), rows.frame.height, dtype=dtype, eager=True)
            return spelled(given[name]) if dtype == pl.String else given[name].cast(dtype)

        columns = [column(name, dtype).alias(name) for name, dtype in self.schema.items()]
        place = str(file.relative_to(self.folder))
        rejects = rows.rejects.with_columns(reason=pl.lit(f"{place}: ") + pl.col("reason"))
        frame = pl.DataFrame([*columns, rows.frame[LINE]])
        return replace(rows, frame=frame, rejects=rejects, part=place)

    def _names(self, names: list[str]) -> dict[str, str]:
        """Gives each name the spelling that it had first, unless that would merge two columns."""
        usual = {name: self._spellings.setdefault(name.casefold(), name) for name in names}
        return usual if len(set(usual.values())) == len(names) else {name: name for name in names}

    def _keys(self, file: Path, part: TabularFile) -> dict[str, str | None]:
        """Returns the folders' values for the columns that the part does not hold itself."""
        values, held = partition_values(self.folder, file), self._names(part.names).values()
        return {
            name: values[own] for own, name in self._names([*values]).items() if name not in held
        }

    @contextmanager
    def _naming(self, file: Path) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise Refused(f"its {file.relative_to(self.folder)} is unusable: {refusal}") from None


def _shared_kind(kinds: set[tuple[pl.DataType, str | None]]) -> tuple[pl.DataType, str | None]:
    """Where the parts' types differ, the values go on as text, which loses no digit."""
    typed = {kind for kind in kinds if kind[0] != pl.Null} or kinds
    if len(typed) == 1:
        return next(iter(typed))
    if all(dtype.is_integer() and dtype != pl.UInt64 for dtype, _ in typed):
        return pl.Int64(), None
    return pl.String(), "text" if any(sql_type for _, sql_type in typed) else None

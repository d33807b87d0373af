"""Any other table: a file in any of the readers' formats, under the name that the user gives it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

import polars as pl

from mage_project.datasets import Batch, Dataset, Delivery, Options, ParseAgain
from mage_project.datasets.table.columns import ColumnReader, read_columns
from mage_project.datasets.table.inference import Finding, Typed
from mage_project.datasets.table.names import stored_names
from mage_project.datasets.table.row_size import too_wide
from mage_project.storage.column_types import storable
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers.any_header import any_header
from mage_project.utils.readers.rows import LINE, PROBLEM, Rows
from mage_project.utils.readers.tabular import open_tabular
from mage_project.utils.readers.tabular_file import TabularFile
from mage_project.utils.values.conversion import spelled

Readers = Mapping[str, ColumnReader]
Findings = Mapping[str, Finding]
"""Both by the columns' names in the table."""


def parse(delivery: Delivery, settled: Findings | None = None) -> Iterator[Batch]:
    """Takes the types from the first rows. If later rows need others, the file is read again."""
    file = open_tabular(delivery.path, any_header, delivery.options.reading)
    readers = _column_readers(file, delivery)

    def read(rows: Rows, so_far: Findings) -> tuple[Rows, dict[str, Typed]]:
        return rows, read_columns(rows, readers, so_far)

    def table_of(findings: Findings) -> Table:
        columns = (Column(name, reader.type_of(findings[name])) for name, reader in readers.items())
        return Table(delivery.options.table, "", tuple(columns))

    def with_those_of(typed: dict[str, Typed], findings: Findings) -> Findings:
        return {name: findings[name].merged(typed[name].finding) for name in readers}

    batches = file.read(dict.fromkeys(file.names))
    if (first_rows := next(batches, None)) is None:
        return
    findings = settled or dict.fromkeys(readers, Finding())
    first = read(first_rows, findings)
    findings = with_those_of(first[1], findings)
    table, fits = table_of(findings), True
    for rows, typed in chain([first], map_in_order(partial(read, so_far=findings), batches)):
        findings = with_those_of(typed, findings)
        if fits := fits and table_of(findings) == table:
            notes = [*file.notes, *rows.notes, *_notes(readers, findings, delivery)]
            yield replace(_batch(table, rows, typed, readers), notes=notes)
    if not fits:
        raise ParseAgain(partial(parse, settled=findings))


def check_options(options: Options) -> None:
    if not options.table:
        raise WayhouseError("Name the table to load into, with --table.")


def _column_readers(file: TabularFile, delivery: Delivery) -> Readers:
    known = delivery.known_columns
    names = stored_names(file.names, known)
    asked = {n.casefold(): kind for n, kind in delivery.options.reading.column_types().items()}
    if unknown := asked.keys() - {name.casefold() for name in (*names, *names.values(), *known)}:
        raise Refused(
            f"--types names {min(unknown)}, but its columns are {', '.join(file.names)[:300]}"
        )

    def own_type(name: str) -> str | None:
        if file.schema[name] in (pl.String, pl.Null):
            return file.declared.get(name)
        return storable(pl.Series(dtype=file.schema[name]))[0]

    return {
        stored: ColumnReader(
            name,
            own_type(name),
            known.get(stored),
            asked.get(stored.casefold()) or asked.get(name.casefold()),
            file.notation,
        )
        for name, stored in names.items()
    }


def _batch(table: Table, rows: Rows, typed: dict[str, Typed], readers: Readers) -> Batch:
    def values(column: Column) -> pl.Series:
        # One batch of a text column may hold only numbers, which must stay as they were typed.
        given = rows.frame[readers[column.name].name]
        return spelled(given) if column.type == "text" else typed[column.name].values

    frame = pl.DataFrame([values(column).alias(column.name) for column in table.columns])
    problems = [*(column.problem for column in typed.values()), too_wide(frame, table.columns)]
    if found := [problem for problem in problems if problem is not None]:
        rows = rows.sifted(frame.with_columns(rows.frame[LINE], pl.coalesce(found).alias(PROBLEM)))
        frame = rows.frame.drop(LINE)
    return Batch({table: frame}, rows.read, rows.rejects)


def _notes(readers: Readers, findings: Findings, delivery: Delivery) -> Iterator[str]:
    for name, reader in readers.items():
        if name != reader.name:
            yield f"its column {reader.name} is stored as {name}"
        if delivery.known_columns and name not in delivery.known_columns and findings[name].type:
            yield f"its column {name} is new"
        if why := findings[name].why_text:
            yield f"its column {name} stays text, because {why}"


DATASET = Dataset("table", (), parse, check_options=check_options)

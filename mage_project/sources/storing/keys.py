"""Readies a source for a table of the user's that has a key."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.entries import Entry, Step
from mage_project.sources.run import Run
from mage_project.sources.transforming.frames import scan_work, write_rows
from mage_project.storage.postgres.tables.keyed_views import check_name_is_free, key_of
from mage_project.storage.tables import POSITION
from mage_project.utils.errors import Refused


def with_key(entry: Entry, scratch: Path, run: Run) -> Entry:
    """Gives it the table's key, unless it names one, and numbers its rows: the last counts."""
    source = entry.source
    if not source or not entry.rows_file or not (table := source.options.get("table")):
        return entry
    with session_if_on(run.settings) as cursor:
        if not (key := source.options.get("key") or (key_of(cursor, table) if cursor else "")):
            return entry
        if cursor:
            check_name_is_free(cursor, table)
    rows = scan_work(entry.rows_file)
    names = {name.casefold(): name for name in rows.collect_schema()}
    if missing := [name for name in key.split(",") if name.casefold() not in names]:
        raise Refused(
            f"it has no column {missing[0]} for the key; it has {', '.join(names.values())}"
        )
    if POSITION.name in names:
        raise Refused(f"it has a column {POSITION.name}, which a table with a key needs for itself")
    key = ",".join(names[name.casefold()] for name in key.split(","))
    numbered = rows.with_row_index(POSITION.name, 1).cast({POSITION.name: pl.Int64})
    path = scratch / f"{source.source_id}.parquet"
    write_rows(numbered, path, source.source_id)
    last = entry.steps[-1] if entry.steps else Step("", "", path)
    return replace(
        entry,
        source=replace(source, options=source.options | {"key": key}),
        steps=(*entry.steps[:-1], replace(last, result=path)),
    )

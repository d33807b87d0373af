"""What a dry run says in place of storing."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq

from mage_project.sources.entries import WRITTEN, Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.rule import Action, Decision
from mage_project.storage.lake.reader import read_frames
from mage_project.storage.postgres.copy import filled_columns
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.columns import check_fit
from mage_project.storage.tables import POSITION, REJECTS, Table
from mage_project.utils.console import say

_STATUSES = {
    Action.ADD: Status.LOADED,
    Action.REPLACE: Status.REPLACED,
    Action.MEND: Status.MENDED,
    Action.SKIP: Status.UNCHANGED,
}
_FIRST_REJECTS = 5


def foreseen(
    entry: Entry, decision: Decision, files: Mapping[Table, Path], cursor: Cursor | None
) -> Entry:
    """The entry as storing would leave it. With a cursor, raises if a table would not take it."""
    if decision.action == Action.SKIP:
        return replace(entry, name=decision.source.name, source=decision.source).become(
            Status.UNCHANGED
        )
    if cursor:
        for table, path in files.items():
            check_fit(cursor, table, filled_columns(pq.read_metadata(path)))
    source = replace(decision.source, checksums=dict.fromkeys(files, ""))
    others = [
        f"it takes the place of {old.name}" for old in decision.outgoing if old.name != source.name
    ]
    detail = "; ".join(filter(None, (*others, entry.detail)))
    return replace(entry, name=source.name, source=source).become(
        _STATUSES[decision.action], detail
    )


def without_repeats(entries: list[Entry]) -> list[Entry]:
    """Each was judged against what is stored, which would by then hold the run's earlier files."""
    first: dict[str, Entry] = {}

    def judged(entry: Entry) -> Entry:
        if entry.status != Status.LOADED or not entry.source:
            return entry
        earlier = first.setdefault(entry.source.content_key, entry)
        return entry if earlier is entry else entry.become(Status.UNCHANGED, f"as {earlier.name}")

    return [*map(judged, entries)]


def report_contents(sources: Sources) -> None:
    """Shows the tables' columns and types, and each source's first rejects."""
    new = [entry for entry in sources.entries if entry.status in WRITTEN and entry.source]
    columns: dict[str, dict[str, str]] = {}
    for table in (table for entry in new if entry.source for table in entry.source.checksums):
        if table != REJECTS:
            given = {c.name: c.type for c in table.columns if c.name != POSITION.name}
            columns.setdefault(table.full_name, {}).update(given)
    for name, types in columns.items():
        width = max(map(len, types))
        say("\n".join([name, *(f"  {column:<{width}}  {types[column]}" for column in types), ""]))
    for entry in (each for each in new if REJECTS in each.files):
        rejects = next(read_frames(entry.files[REJECTS])).head(_FIRST_REJECTS)
        say(f"The first rejects of {entry.name}:")
        for line, reason, text in rejects.iter_rows():
            say(f"  line {line:,}: {reason}: {text!r:.100}")

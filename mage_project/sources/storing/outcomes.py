"""Keeps what later runs and `status` should know of a run: which files were refused."""

import os
from contextlib import suppress

from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.entries import WRITTEN, Status
from mage_project.sources.finding.inbox_notes import note_run
from mage_project.sources.handover import Sources
from mage_project.sources.run import Run
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, DatabaseError


def record_outcomes(sources: Sources, run: Run) -> None:
    if run.dry_run:
        return
    if run.inbox:
        note_run(sources.dataset, sources.entries, run)
    # A lost database has been reported by the sources that it failed.
    with suppress(DatabaseError), session_if_on(run.settings) as cursor:
        if cursor:
            _record_refusals(sources, cursor)


def _record_refusals(sources: Sources, cursor: Cursor) -> None:
    earlier = {place for dataset, place, _ in ledger.refusals(cursor) if dataset == sources.dataset}
    reasons: dict[str, str | None] = {place: None for place in earlier if _is_gone(place)}
    for entry in sources.entries:
        if entry.status == Status.REFUSED and not _is_gone(entry.location):
            reasons[entry.location] = entry.detail.replace("\0", "")
        elif entry.status in (*WRITTEN, Status.UNCHANGED) and entry.location in earlier:
            reasons[entry.location] = None
    if reasons:
        ledger.set_refusals(cursor, sources.dataset, reasons)


def _is_gone(location: str) -> bool:
    return "://" not in location and not os.path.lexists(location)

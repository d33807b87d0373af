"""The exporter's block: stores the rows that it is given, source by source."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, partial

from mage_project.services.postgres.warehouse import reused_sessions, session_if_on
from mage_project.sources.entries import Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.reading.work_folder import remove_work
from mage_project.sources.report import report_outcome
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock
from mage_project.sources.storing.aftermath import tidy_up, with_overlaps
from mage_project.sources.storing.dry_run import report_contents, without_repeats
from mage_project.sources.storing.export_one import export_source
from mage_project.sources.storing.outcomes import record_outcomes
from mage_project.sources.storing.whole_table import replace_whole_table
from mage_project.sources.workers import Interrupted, Job, work_through
from mage_project.storage.postgres.database import DatabaseError
from mage_project.utils.errors import WayhouseError


def export_sources(sources: Sources, run: Run) -> Sources:
    entries, is_interrupted = _dated(sources, run), False
    try:
        entries = replace_whole_table(entries, run) if run.replace_table else _each(entries, run)
    except Interrupted as interruption:
        entries, is_interrupted = interruption.entries, True
    stored = sources.with_entries(without_repeats(entries) if run.dry_run else entries)
    if run.dry_run:
        report_contents(stored)
    else:
        with suppress(DatabaseError), session_if_on(run.settings) as cursor:
            tidy_up(stored, run, cursor)
            stored = with_overlaps(stored, run, cursor)
        record_outcomes(stored, run)
    report_outcome(stored, run.dry_run)
    is_needed = run.will_retry and any(entry.may_pass and entry.source for entry in entries)
    if not (is_needed or run.is_in_notebook or run.code.has_other_readers):
        remove_work(sources.folder)
    if is_interrupted and any(entry.status == Status.SKIPPED for entry in entries):
        raise WayhouseError("Interrupted. What is listed above as loaded or replaced is stored.")
    return stored


def _dated(sources: Sources, run: Run) -> list[Entry]:
    """Gives each source the code that has made it, and a time that keeps the run's order."""
    code, started = run.code, datetime.now(UTC)
    checksum = cache(lambda ran: code.checksum(sources.dataset, dict(ran)))
    used_variables = {k: v for k, v in run.reading_options(code).items() if k == "variables"}

    def dated(number: int, entry: Entry) -> Entry:
        if entry.is_example and not entry.has_failed:
            return entry.become(Status.SKIPPED, "it is a generated example, to be shown only")
        if entry.status != Status.PARSED or not entry.source:
            return entry
        if entry.source.options.get("table") != (
            entry.options.get("table") or run.options.table or None
        ):
            raise WayhouseError("The variable table has changed; run the blocks from the top.")
        now = started + timedelta(microseconds=number)
        source = replace(
            entry.source,
            code=checksum(tuple((step.block, step.code) for step in entry.steps)),
            options=entry.source.options | used_variables,
            read_at=now,
            arrived_at=now,
        )
        return replace(entry, source=source)

    return [dated(*each) for each in enumerate(sources.entries)]


def _each(entries: list[Entry], run: Run) -> list[Entry]:
    with session_if_on(run.settings) as cursor:
        unrestored = Stock.of(run.lake, cursor).only_in_lake if cursor else []
    # One file may have to widen the table of the user's that another is being copied into.
    shares_a_table = any(entry.source and "table" in entry.source.options for entry in entries)
    with reused_sessions(run.settings) as reused:
        session = partial(session_if_on, run.settings) if run.uses_dask else reused
        work = partial(export_source, run, session, unrestored)
        jobs: list[Job] = [(e, work if e.status == Status.PARSED else None) for e in entries]
        return work_through(jobs, "Storing", "rows", run, 1 if shares_a_table else None)

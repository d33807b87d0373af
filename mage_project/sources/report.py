"""Tells the user how a run went."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mage_project.services.mage.environment import CALLER
from mage_project.sources.entries import WRITTEN, Entry, Status
from mage_project.sources.handover import Sources
from mage_project.sources.reading.work_folder import remove_work
from mage_project.sources.run import Run
from mage_project.sources.storing.outcomes import record_outcomes
from mage_project.utils.console import say
from mage_project.utils.errors import FinalError, TemporaryError
from mage_project.utils.text import count_of

_MOST_PLAIN_LINES = 12


def report_tallies(sources: Sources) -> None:
    tallies: Counter[str] = Counter()
    for entry in sources.entries:
        tallies.update(entry.tallies if entry.status == Status.PARSED else {})
    if figures := [f"{count:,} {name}" for name, count in tallies.items()]:
        say(f"Read: {', '.join(figures)}.")


def report_outcome(sources: Sources, dry_run: bool = False) -> None:
    """Failures are left to `raise_failures`, so that they stand last."""
    entries = sources.entries
    for entry in entries:
        if not entry.has_failed and (entry.detail or len(entries) <= _MOST_PLAIN_LINES):
            say(
                "would be " * dry_run + _line(entry),
                style="yellow" if entry.detail and entry.status in WRITTEN else None,
            )
    if not all(entry.has_failed for entry in entries):
        new = [entry for entry in entries if entry.status in WRITTEN]
        statuses = Counter(entry.status for entry in entries)
        filtered = sum(entry.rows_filtered for entry in new)
        say(
            f"{'Dry run, so nothing was stored. ' * dry_run}"
            f"Sources: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}. "
            f"Rows: {sum(entry.rows_loaded for entry in new):,} loaded, "
            f"{sum(entry.rows_rejected for entry in new):,} rejected{_filtered(filtered)}.",
            style="bold",
        )


def hand_on(before: Sources, after: Sources, run: Run, variables: Mapping[str, Any]) -> Sources:
    """The block that met a fault says so. It fails if nothing is left, or to be tried again."""
    if caller := variables.get(CALLER):
        caller.outputs.append(after)
    is_all_lost = bool(after.entries) and all(entry.has_failed for entry in after.entries)
    if run.will_retry and sum(e.may_pass for e in after.entries) > sum(
        e.may_pass for e in before.entries
    ):
        raise TemporaryError("\n".join(failures(after)))
    if is_all_lost:
        record_outcomes(after, run)
        if not run.is_in_notebook:
            remove_work(after.folder)
        raise_failures(after)
    if run.is_served:
        known = failures(before)
        for sentence in (each for each in failures(after) if each not in known):
            say(sentence, style="red")
    return after


def raise_failures(sources: Sources) -> None:
    if sentences := failures(sources):
        raise FinalError("\n".join(sentences))


def failures(sources: Sources) -> dict[str, None]:
    verbs = {Status.REFUSED: "was refused", Status.FAILED: "failed"}
    sentences = (
        f"{Path(entry.path).name or entry.name} {verbs[entry.status]}: {entry.detail.rstrip('.')}."
        for entry in sources.entries
        if entry.has_failed
    )
    return dict.fromkeys((*sentences, *sources.problems))


def _line(entry: Entry) -> str:
    facts = [count_of(entry.rows_loaded, "row")] if entry.status != Status.SKIPPED else []
    if entry.status in WRITTEN:
        facts[0] += f", {entry.rows_rejected:,} rejected" * bool(entry.rows_rejected)
        facts[0] += _filtered(entry.rows_filtered)
    return f"{entry.status:<9} {entry.name}: {'; '.join([*facts, entry.detail]).rstrip('; ')}"


def _filtered(rows: int) -> str:
    return f", {abs(rows):,} {'filtered' if rows > 0 else 'added by transformers'}" * bool(rows)

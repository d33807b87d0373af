"""Tells the user how a run went."""

from collections import Counter
from pathlib import Path

import pandas as pd

from mage_project.sources.entries import Entry, Status, from_manifest
from mage_project.utils.console import count_of, say
from mage_project.utils.errors import WayhouseError

_MOST_PLAIN_LINES = 12
_NEW = (Status.LOADED, Status.REPLACED)


def report_tallies(manifest: pd.DataFrame, what: str) -> None:
    tallies: Counter[str] = Counter()
    for entry in from_manifest(manifest, Status.PARSED):
        tallies.update(entry.tallies)
    if figures := [f"{count:,} {name}" for name, count in tallies.items()]:
        say(f"{what}: {', '.join(figures)}.")


def report_outcome(manifest: pd.DataFrame) -> None:
    """Failures are left to `raise_failures`, so that they stand last."""
    entries = from_manifest(manifest)
    for entry in entries:
        if not entry.has_failed and (entry.detail or len(entries) <= _MOST_PLAIN_LINES):
            say(_line(entry), style="yellow" if entry.detail and entry.status in _NEW else None)
    if not all(entry.has_failed for entry in entries):
        new = [entry for entry in entries if entry.status in _NEW]
        statuses = Counter(entry.status for entry in entries)
        say(
            f"Sources: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}. "
            f"Rows: {sum(entry.rows_loaded for entry in new):,} loaded, "
            f"{sum(entry.rows_rejected for entry in new):,} rejected.",
            style="bold",
        )


def raise_failures(manifest: pd.DataFrame) -> None:
    verbs = {Status.REFUSED: "was refused", Status.FAILED: "failed"}
    sentences = [
        f"{Path(entry.path).name or entry.name} {verbs[Status(entry.status)]}: "
        f"{entry.detail.rstrip('.')}."
        for entry in from_manifest(manifest)
        if entry.has_failed
    ]
    if sentences:
        raise WayhouseError("\n".join(sentences))


def _line(entry: Entry) -> str:
    facts = [count_of(entry.rows_loaded, "row")] if entry.status != Status.SKIPPED else []
    if entry.rows_rejected and entry.status in _NEW:
        facts[0] += f", {entry.rows_rejected:,} rejected"
    return f"{entry.status:<9} {entry.name}: {'; '.join([*facts, entry.detail]).rstrip('; ')}"

"""What the exporter does once a run's sources are stored or refused."""

from mage_project.sources.entries import WRITTEN, Entry
from mage_project.sources.handover import Sources
from mage_project.sources.prepare import settle_pending
from mage_project.sources.run import Run
from mage_project.sources.stored.days import overlaps
from mage_project.sources.stored.stock import Stock
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.columns import drop_if_unused
from mage_project.storage.postgres.tables.keyed_views import refresh_keyed_view
from mage_project.storage.postgres.tables.parts import drop_abandoned_parts
from mage_project.utils.text import some_of


def tidy_up(sources: Sources, run: Run, cursor: Cursor | None) -> None:
    """Clears away what failed sources left, and brings the views by key up to date."""
    if failed := [entry.source for entry in sources.entries if entry.has_failed and entry.source]:
        settle_pending(run, cursor)
    if not cursor:
        return
    drop_abandoned_parts(cursor)
    ledger.note_code(cursor, {(run.pipeline, sources.dataset): run.code.checksum(sources.dataset)})
    for table in {source.options["table"] for source in failed if "table" in source.options}:
        drop_if_unused(cursor, table)
    options = [entry.source.options for entry in sources.entries if entry.source]
    for table in {each["table"] for each in options if "table" in each}:
        refresh_keyed_view(cursor, table)


def with_overlaps(sources: Sources, run: Run, cursor: Cursor | None) -> Sources:
    """Adds a note to each new source whose days another has too."""
    if sources.dataset != "taxi" or not any(entry.status in WRITTEN for entry in sources.entries):
        return sources
    pairs = [{one.name, other.name} for one, other in overlaps(Stock.of(run.lake, cursor).sources)]

    def noted(entry: Entry) -> Entry:
        others = {name for pair in pairs if entry.name in pair for name in pair} - {entry.name}
        if not others or entry.status not in WRITTEN:
            return entry
        note = f"it covers the same days as {some_of(others)}, so those trips may count twice"
        return entry.become(entry.status, "; ".join(filter(None, (entry.detail, note))))

    return sources.with_entries(map(noted, sources.entries))

"""Readies the lake and the warehouse, and settles what a killed run left between them."""

import time
from collections.abc import Callable
from contextlib import suppress

from filelock import Timeout

from mage_project.datasets import declared_tables
from mage_project.services.postgres.warehouse import warehouse_if_on
from mage_project.sources.run import Run
from mage_project.storage.lake.pending import WaitingRoom
from mage_project.storage.lake.unloaded import Retired
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.parts import drop_abandoned_parts
from mage_project.storage.postgres.schema import prepare_warehouse
from mage_project.storage.sources import Source
from mage_project.utils.scratch import remove_abandoned

# In the notebook, a parsed source waits for someone to run the next block.
_LONGEST_WAIT_S = 24 * 3600


def prepare_storage(run: Run) -> None:
    run.lake.prepare()
    remove_abandoned(run.settings.home)
    if not (database := warehouse_if_on(run.settings)):
        for source in run.waiting_room.leaving():
            Retired(run.settings.home).add(source.source_id)
        # Nothing commits before the lake does: an arrival did not happen, and an unload goes on.
        _settle(run.waiting_room, is_committed=lambda _: False)
        return
    with database.session() as cursor:
        prepare_warehouse(cursor, declared_tables())
        drop_abandoned_parts(cursor)

        def is_committed(source: Source) -> bool:
            stored = ledger.named(cursor, source.name)
            return stored is not None and stored.source_id == source.source_id

        _settle(run.waiting_room, is_committed)


def _settle(room: WaitingRoom, is_committed: Callable[[Source], bool]) -> None:
    """PostgreSQL commits first, so it says whether an interrupted change happened."""
    for source, since in room.arriving():
        with suppress(Timeout), room.lock(source.name, wait=False):
            if is_committed(source):
                room.accept(source.source_id)
            elif time.time() - since > _LONGEST_WAIT_S:
                room.discard(source.source_id)
    for source in room.leaving():
        with suppress(Timeout), room.lock(source.name, wait=False):
            room.end_leaving(source, is_gone=not is_committed(source))

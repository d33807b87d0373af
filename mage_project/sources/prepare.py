"""Readies the lake and the warehouse, and settles what a killed run left between them."""

from contextlib import suppress

from filelock import Timeout

from mage_project.services.mage.project import project_folder
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.code.catalog import declared_tables
from mage_project.sources.code.pipeline import current_code
from mage_project.sources.run import Run
from mage_project.sources.upkeep.upgrade import upgrade_storage
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.tables.columns import add_new_declared_columns
from mage_project.storage.postgres.tables.parts import drop_abandoned_parts
from mage_project.storage.postgres.tables.schema import create_missing
from mage_project.utils.locks import file_lock
from mage_project.utils.scratch import remove_abandoned


def prepare_storage(run: Run) -> None:
    remove_abandoned(run.home)
    with session_if_on(run.settings) as cursor:
        upgrade_storage(run.settings, cursor)
        if not run.lake.storage_format():
            run.lake.set_format()
        if cursor:
            create_missing(cursor, tables := declared_tables(run.home))
            add_new_declared_columns(cursor, tables)
            drop_abandoned_parts(cursor)
            if not run.pipeline:  # a pipeline's exporter notes its own
                makers, project = ledger.makers(cursor), project_folder(run.settings)
                ledger.note_code(cursor, current_code(makers, run.home, project))
        settle_pending(run, cursor)


def settle_pending(run: Run, cursor: Cursor | None) -> None:
    """PostgreSQL commits first, so it says whether an interrupted change happened.

    With PostgreSQL off, an arrival did not happen, and an unload goes on.
    """
    pending = run.pending
    for source in pending.arriving():
        with suppress(Timeout), file_lock(run.home, source.name).acquire(blocking=False):
            if source not in pending.arriving():  # its run has just finished with it
                continue
            stored = ledger.find(cursor, source.name) if cursor else None
            if stored and (stored.source_id, stored.read_at) == (source.source_id, source.read_at):
                pending.accept(source.source_id)
            else:
                pending.discard(source.source_id)
    for source_id, name in pending.leaving().items():
        with suppress(Timeout), file_lock(run.home, name).acquire(blocking=False):
            if source_id not in pending.leaving():
                continue
            if not cursor:
                run.lake.note_unloaded(source_id)
            stored = ledger.find(cursor, name) if cursor else None
            pending.end_leaving(
                source_id, name, is_gone=not stored or stored.source_id != source_id
            )

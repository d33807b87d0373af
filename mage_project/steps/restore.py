"""Fills a new or lost warehouse from the lake."""

import pandas as pd

from mage_project.services.warehouse import warehouse
from mage_project.steps.export import export_sources
from mage_project.steps.manifest import Entry, to_manifest
from mage_project.steps.prepare import prepare_storage
from mage_project.steps.run import Run
from mage_project.storage.postgres import ledger


def restore_sources(run: Run) -> pd.DataFrame:
    """Leaves alone any source that PostgreSQL has a version of."""
    prepare_storage(run)
    with warehouse(run.settings).session() as cursor:
        stored = ledger.locations(cursor)
    entries = (
        Entry(name=source.name, dataset=source.dataset, location=source.location).parsed_as(source)
        for source in run.lake.sources()
        if source.name not in stored
    )
    return export_sources(to_manifest(entries), run)

"""Chooses the stored sources that `wayhouse reload` reads again."""

from collections import defaultdict
from collections.abc import Sequence

from mage_project.services.mage.project import project_folder
from mage_project.services.postgres.warehouse import session_if_on
from mage_project.settings import Settings, pipeline_names
from mage_project.sources.code.pipeline import current_code, out_of_date
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock
from mage_project.sources.upkeep.unload import matching
from mage_project.storage.sources import Source
from mage_project.utils.errors import WayhouseError


def to_reload(names: Sequence[str], settings: Settings) -> dict[str, list[Source]]:
    """By the pipeline that loaded them. With no names, those that are out of date."""
    run, project = Run(settings), project_folder(settings)
    prepare_storage(run)
    with session_if_on(settings) as cursor:
        stored = Stock.of(run.lake, cursor).sources
    current = current_code(((s.pipeline, s.dataset) for s in stored), settings.home, project)
    chosen = [] if names else out_of_date(stored, current)
    for name in names:
        found = [s for s in stored if name in (s.dataset, s.pipeline)] or matching(name, stored)
        if not found:
            raise WayhouseError(f"Nothing stored is called {name}; `wayhouse status` lists all.")
        chosen += found
    by_pipeline = defaultdict(list)
    for source in {source.name: source for source in chosen}.values():
        if source.pipeline not in pipeline_names(project):
            raise WayhouseError(f"{source.name} was loaded by {source.pipeline}, which is gone.")
        by_pipeline[source.pipeline].append(source)
    return by_pipeline

"""What the blocks of a Wayhouse project import. These names last from one release to the next.

A pipeline calls `find`, `parse`, `store`, `update_bucket` and `finish`, each in a block of its own
and with the block's variables. Transformers go between `parse` and `store`.
"""

from collections.abc import Mapping
from typing import Any

from mage_project.services.mage.patches import handover
from mage_project.sources import report
from mage_project.sources.code.catalog import find_dataset
from mage_project.sources.finding.find import find_sources
from mage_project.sources.handover import Sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.run import Run
from mage_project.sources.storing import bucket
from mage_project.sources.storing.export import export_sources
from mage_project.sources.storing.marts import finish_run
from mage_project.utils.errors import Refused, WayhouseError

__all__ = ["Refused", "Sources", "find", "finish", "parse", "store", "update_bucket"]

handover.install()


def find(dataset: str, variables: Mapping[str, Any]) -> Sources:
    """Finds or downloads the files that the variables name."""
    run = Run.of(variables)
    found = find_sources(find_dataset(dataset, run.home), run)
    return report.hand_on(Sources(dataset), found, run, variables)


def parse(found: Sources, variables: Mapping[str, Any]) -> Sources:
    """Reads each file into typed rows on disk, and counts its rejects."""
    run = Run.of(variables)
    parsed = parse_sources(_checked(found), run)
    report.report_tallies(parsed)
    return report.hand_on(found, parsed, run, variables)


def store(given: Sources, variables: Mapping[str, Any]) -> Sources:
    """Stores each source whole, in the warehouse and the lake."""
    run = Run.of(variables)
    if not _checked(given).folder:
        raise WayhouseError(
            "The files have not been read; the parsing block comes before this one."
        )
    return report.hand_on(given, export_sources(given, run), run, variables)


def update_bucket(stored: Sources, variables: Mapping[str, Any]) -> Sources:
    """Brings the bucket, if there is one, up to date with the whole lake."""
    run = Run.of(variables)
    return report.hand_on(stored, bucket.update_bucket(_checked(stored), run), run, variables)


def finish(stored: Sources, variables: Mapping[str, Any]) -> Sources:
    """Builds the marts, and then fails the run if a source was refused or failed."""
    finish_run(_checked(stored), Run.of(variables))
    return stored


def _checked(given: object) -> Sources:
    if not isinstance(given, Sources):
        raise WayhouseError(
            f"This block got a {type(given).__name__}, not the sources: run the blocks from the "
            "top, change rows in a Python transformer after the parsing block, and put SQL blocks "
            "and other exporters on a branch of their own."
        )
    return given

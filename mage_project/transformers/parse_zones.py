from typing import Any

import pandas as pd

from mage_project.datasets.zones import DATASET
from mage_project.sources.finding.examples import rows_to_show
from mage_project.sources.reading.checks import unaccounted_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.run import Run

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def parse_zones(found: pd.DataFrame, **variables: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Reads the zones' names or their shapes."""
    run = Run.of(variables)
    parsed = parse_sources(DATASET, found, run)
    return parsed, rows_to_show(DATASET, parsed, run)


@test
def every_row_is_accounted_for(manifest: pd.DataFrame, _: pd.DataFrame, **variables: Any) -> None:
    assert not unaccounted_sources(manifest, Run.of(variables)), "Rows went missing in parsing."


@test
def zones_have_ids(_: pd.DataFrame, zones: pd.DataFrame) -> None:
    assert zones.empty or "zone_id" in zones, "No zone has an id."

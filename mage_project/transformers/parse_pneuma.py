from typing import Any

import pandas as pd

from mage_project.datasets.pneuma import DATASET
from mage_project.sources.finding.examples import rows_to_show
from mage_project.sources.reading.checks import unaccounted_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.report import report_tallies
from mage_project.sources.run import Run

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def parse_pneuma(found: pd.DataFrame, **variables: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Splits each vehicle's line into one track and its points."""
    run = Run.of(variables)
    parsed = parse_sources(DATASET, found, run)
    report_tallies(parsed, "Trajectories")
    return parsed, rows_to_show(DATASET, parsed, run)


@test
def every_row_is_accounted_for(manifest: pd.DataFrame, _: pd.DataFrame, **variables: Any) -> None:
    assert not unaccounted_sources(manifest, Run.of(variables)), "Rows went missing in parsing."


@test
def points_have_a_place_and_a_time(_: pd.DataFrame, points: pd.DataFrame) -> None:
    assert points.filter(["lat", "lon", "time_s"]).notna().all(axis=None), "A point is incomplete."

from typing import Any

import pandas as pd

from mage_project.datasets.taxi import DATASET
from mage_project.sources.finding.examples import rows_to_show
from mage_project.sources.reading.checks import unaccounted_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.report import report_tallies
from mage_project.sources.run import Run

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def parse_taxi(found: pd.DataFrame, **variables: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Brings trips of any era into their service's table, and counts them by passengers."""
    run = Run.of(variables)
    parsed = parse_sources(DATASET, found, run)
    report_tallies(parsed, "Trips")
    return parsed, rows_to_show(DATASET, parsed, run)


@test
def every_row_is_accounted_for(manifest: pd.DataFrame, _: pd.DataFrame, **variables: Any) -> None:
    assert not unaccounted_sources(manifest, Run.of(variables)), "Rows went missing in parsing."


@test
def each_trip_is_counted_by_passengers(manifest: pd.DataFrame, _: pd.DataFrame) -> None:
    counted = manifest.filter(like="passengers").sum(axis="columns")
    assert (counted == manifest["rows_loaded"]).all(), "Zero, some and unknown do not add up."

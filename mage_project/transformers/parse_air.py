from typing import Any

import pandas as pd

from mage_project.datasets.air import DATASET
from mage_project.sources.finding.examples import rows_to_show
from mage_project.sources.reading.checks import unaccounted_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.report import report_tallies
from mage_project.sources.run import Run

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def parse_air(found: pd.DataFrame, **variables: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Turns each hour's values into one row for each reading, at its true instant."""
    run = Run.of(variables)
    parsed = parse_sources(DATASET, found, run)
    report_tallies(parsed, "Readings")
    return parsed, rows_to_show(DATASET, parsed, run)


@test
def every_row_is_accounted_for(manifest: pd.DataFrame, _: pd.DataFrame, **variables: Any) -> None:
    assert not unaccounted_sources(manifest, Run.of(variables)), "Rows went missing in parsing."


@test
def readings_have_a_time_and_a_value(_: pd.DataFrame, readings: pd.DataFrame) -> None:
    assert readings.filter(["measured_at", "value"]).notna().all(axis=None), "A reading is empty."

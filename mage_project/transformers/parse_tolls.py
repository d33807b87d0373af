from typing import Any

import pandas as pd

from mage_project.datasets.tolls import DATASET
from mage_project.sources.finding.examples import rows_to_show
from mage_project.sources.reading.checks import unaccounted_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.run import Run

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def parse_tolls(found: pd.DataFrame, **variables: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Joins each delivery's three files on row id, and writes its transformed_data.csv."""
    run = Run.of(variables)
    parsed = parse_sources(DATASET, found, run)
    return parsed, rows_to_show(DATASET, parsed, run)


@test
def every_row_is_accounted_for(manifest: pd.DataFrame, _: pd.DataFrame, **variables: Any) -> None:
    assert not unaccounted_sources(manifest, Run.of(variables)), "Rows went missing in parsing."


@test
def each_passage_is_there_once(_: pd.DataFrame, passages: pd.DataFrame) -> None:
    assert passages.empty or passages["row_id"].is_unique, "The join repeated a row id."

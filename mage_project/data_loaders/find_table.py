from typing import Any

import pandas as pd

from mage_project.datasets.table import DATASET
from mage_project.sources.finding.find import find_sources
from mage_project.sources.reading.checks import missing_files
from mage_project.sources.run import Run

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader, test


@data_loader
def find_table(**variables: Any) -> pd.DataFrame:
    """Finds the CSV or Parquet files in `sources`, to be loaded into `table`."""
    return find_sources(DATASET, Run.of(variables))


@test
def files_are_at_hand(manifest: pd.DataFrame) -> None:
    assert not missing_files(manifest), "A file has gone since it was found."

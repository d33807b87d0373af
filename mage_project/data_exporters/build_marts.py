from typing import Any

import pandas as pd

from mage_project.sources.run import Run
from mage_project.sources.storing.marts import finish_run

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def build_marts(manifest: pd.DataFrame, **variables: Any) -> pd.DataFrame:
    """Runs dbt for what has changed. As the last block, it fails if a source was refused."""
    finish_run(manifest, Run.of(variables))
    return manifest

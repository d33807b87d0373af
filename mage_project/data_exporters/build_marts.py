from typing import Any

import pandas as pd

from mage_project.steps.report import raise_failures

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def build_marts(manifest: pd.DataFrame, **variables: Any) -> pd.DataFrame:
    """As the last block, this fails the run if any source was refused."""
    raise_failures(manifest)
    return manifest

from typing import Any

import pandas as pd

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def export_to_gcs(manifest: pd.DataFrame, **variables: Any) -> pd.DataFrame:
    """The place of the bucket's mirror in each pipeline."""
    return manifest

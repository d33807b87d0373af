from typing import Any

import pandas as pd

from mage_project.sources.run import Run
from mage_project.sources.storing.mirror import mirror_sources

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter, test


@data_exporter
def export_to_gcs(manifest: pd.DataFrame, **variables: Any) -> pd.DataFrame:
    """Brings the bucket of `profile`, if it has one, up to date with the whole lake."""
    return mirror_sources(manifest, Run.of(variables))


@test
def only_stored_sources_came_this_far(manifest: pd.DataFrame) -> None:
    waiting = set() if manifest.empty else {"found", "parsed"} & set(manifest["status"])
    assert not waiting, "A source that is not stored yet cannot have been mirrored."

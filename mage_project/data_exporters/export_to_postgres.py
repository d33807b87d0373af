from typing import Any

import pandas as pd

from mage_project.sources.report import report_outcome
from mage_project.sources.run import Run
from mage_project.sources.storing.export import export_sources

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter, test


@data_exporter
def export_to_postgres(parsed: list[pd.DataFrame], **variables: Any) -> pd.DataFrame:
    """Stores each source whole, in the lake and, unless it is off, the warehouse of `profile`."""
    manifest, _preview = parsed
    stored = export_sources(manifest, Run.of(variables))
    report_outcome(stored)
    return stored


@test
def no_source_is_left_waiting(manifest: pd.DataFrame) -> None:
    assert manifest.empty or "parsed" not in set(manifest["status"]), "A source was passed over."

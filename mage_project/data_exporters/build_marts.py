from typing import Any

from wayhouse.blocks import Sources, finish

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def build_marts(stored: Sources, **variables: Any) -> Sources:
    """Runs dbt for what has changed. As the last block, it fails if a source was refused."""
    return finish(stored, variables)

from typing import Any

from wayhouse.blocks import Sources, update_bucket

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def export_to_gcs(stored: Sources, **variables: Any) -> Sources:
    """Brings the bucket of `profile`, if it has one, up to date with the whole lake."""
    return update_bucket(stored, variables)

from typing import Any

from wayhouse.blocks import Sources, store

if "data_exporter" not in globals():
    from mage_ai.data_preparation.decorators import data_exporter


@data_exporter
def export_to_postgres(transformed: Sources, **variables: Any) -> Sources:
    """Stores each source whole, in the lake and, unless it is off, the warehouse of `profile`."""
    return store(transformed, variables)

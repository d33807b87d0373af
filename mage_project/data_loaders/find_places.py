from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_places(**variables: Any) -> Sources:
    """Finds the map files that `sources` names."""
    return find("places", variables)

from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_zones(**variables: Any) -> Sources:
    """Finds the zone lookup or shapes: `sources`, or else the publisher's two files."""
    return find("zones", variables)

from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_air(**variables: Any) -> Sources:
    """Finds air readings: `sources`, or else the service's by `station` and `months`."""
    return find("air", variables)

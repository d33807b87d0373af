from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_tolls(**variables: Any) -> Sources:
    """Finds toll deliveries: the archives or folders in `sources`, or else the publisher's."""
    return find("tolls", variables)

from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_taxi(**variables: Any) -> Sources:
    """Finds months of trips: `sources`, or else the publisher's by `service` and `months`."""
    return find("taxi", variables)

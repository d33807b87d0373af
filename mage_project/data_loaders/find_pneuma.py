from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_pneuma(**variables: Any) -> Sources:
    """Finds pNEUMA recordings: `sources`, or else the `recordings` of the publisher's archive."""
    return find("pneuma", variables)

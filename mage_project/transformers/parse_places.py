from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_places(found: Sources, **variables: Any) -> Sources:
    """Reads each named line and polygon, in longitude and latitude.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

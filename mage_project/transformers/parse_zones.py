from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_zones(found: Sources, **variables: Any) -> Sources:
    """Reads the zones' names or their shapes.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

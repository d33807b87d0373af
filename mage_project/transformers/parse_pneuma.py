from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_pneuma(found: Sources, **variables: Any) -> Sources:
    """Splits each vehicle's line into one track and its points.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

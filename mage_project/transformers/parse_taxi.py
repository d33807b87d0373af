from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_taxi(found: Sources, **variables: Any) -> Sources:
    """Brings trips of any era into their service's table, and counts them by passengers.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_tolls(found: Sources, **variables: Any) -> Sources:
    """Joins each delivery's three files on row id.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

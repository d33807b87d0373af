from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_air(found: Sources, **variables: Any) -> Sources:
    """Turns each hour's values into one row for each reading, at its true instant.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

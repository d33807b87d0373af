from typing import Any

from wayhouse.blocks import Sources, parse

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def parse_table(found: Sources, **variables: Any) -> Sources:
    """Gives each column a type that holds for the whole file.

    To change the rows, edit the next block.
    """
    return parse(found, variables)

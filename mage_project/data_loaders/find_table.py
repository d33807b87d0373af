from typing import Any

from wayhouse.blocks import Sources, find

if "data_loader" not in globals():
    from mage_ai.data_preparation.decorators import data_loader


@data_loader
def find_table(**variables: Any) -> Sources:
    """Finds the CSV or Parquet files in `sources`, to be loaded into `table`."""
    return find("table", variables)

import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def transform_zones(zones: pl.LazyFrame) -> pl.LazyFrame:
    """Gets the zone lookup, and returns the zones to store. As shipped, that is all.

    The zones' shapes pass by. To take the publisher's `N/A` for no borough:

        return zones.with_columns(pl.col("borough").replace("N/A", None))
    """
    return zones


@test
def each_zone_has_an_id(zones: pl.LazyFrame) -> None:
    """Trips refer to their zones by it."""
    if "zone_id" in zones.collect_schema():  # a result for a table of your own may have none
        assert not zones.collect()["zone_id"].has_nulls(), "A zone has no id."

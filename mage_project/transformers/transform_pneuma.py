import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def transform_pneuma(points: pl.LazyFrame) -> pl.LazyFrame:
    """Gets all points of one recording, and returns those to store. As shipped, that is all.

    A vehicle with no point left is dropped too. To keep the first minute alone:

        return points.filter(pl.col("time_s") < 60)
    """
    return points


@test
def each_point_has_a_time(points: pl.LazyFrame) -> None:
    """The marts order a vehicle's points by it."""
    if "time_s" in points.collect_schema():  # a result for a table of your own may have none
        untimed = points.filter(pl.col("time_s").is_null()).select(pl.len()).collect().item()
        assert not untimed, f"{untimed:,} points have no time."

import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def transform_tolls(passages: pl.LazyFrame) -> pl.LazyFrame:
    """Gets all passages of one delivery, and returns those to store and to write as CSV."""
    return passages.pipe(upper_case_vehicle_types)


def upper_case_vehicle_types(passages: pl.LazyFrame) -> pl.LazyFrame:
    """The operators write `car`, and the marts look for `TRUCK`."""
    return passages.with_columns(pl.col("vehicle_type").str.to_uppercase())


@test
def each_passage_is_there_once(passages: pl.LazyFrame) -> None:
    if "row_id" in passages.collect_schema():  # a result for a table of your own may have none
        repeats = passages.select(pl.len() - pl.col("row_id").n_unique()).collect().item()
        assert not repeats, f"{repeats:,} row ids are repeated."

import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import transformer


@transformer
def transform_table(rows: pl.LazyFrame) -> pl.LazyFrame:
    """Gets all rows of one file, and returns those to store. As shipped, that is all.

    Every `load table` comes through here. To change one table alone, add `**variables` above:

        if variables["table"] == "counts":
            return rows.filter(pl.col("bikes") >= 0)
    """
    return rows

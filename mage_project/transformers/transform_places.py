import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer


@transformer
def transform_places(places: pl.LazyFrame) -> pl.LazyFrame:
    """Gets the places of one file, and returns those to store. As shipped, that is all.

    `geometry` is GeoJSON text. To leave out the places that are marked as drafts:

        return places.filter(~pl.col("name").str.starts_with("draft"))
    """
    return places


@test
def each_place_has_a_name_of_its_own(places: pl.LazyFrame) -> None:
    """The marts tell places apart by it."""
    if "name" in places.collect_schema():  # a result for a table of your own may have none
        names = places.collect()["name"]
        assert names.drop_nulls().n_unique() == names.len(), "A name is missing or repeated."

import polars as pl

if "transformer" not in globals():
    from mage_ai.data_preparation.decorators import test, transformer

# Before 2015 the files spell these as words. The words stay in vendor_text and payment_text.
VENDORS = {"CMT": 1, "VTS": 2}
PAYMENTS = {
    **dict.fromkeys(["CREDIT", "CRE", "CRD"], 1),
    **dict.fromkeys(["CASH", "CAS", "CSH"], 2),
    **dict.fromkeys(["NO CHARGE", "NOC", "NO"], 3),
    **dict.fromkeys(["DISPUTE", "DIS"], 4),
    **dict.fromkeys(["UNK", "NA"], 5),
}


@transformer
def transform_taxi(trips: pl.LazyFrame) -> pl.LazyFrame:
    """Gets all trips of one source, and returns those to store."""
    trips = decode(trips, words="vendor_text", into="vendor_id", codes=VENDORS)
    return decode(trips, words="payment_text", into="payment_type", codes=PAYMENTS)


def decode(trips: pl.LazyFrame, words: str, into: str, codes: dict[str, int]) -> pl.LazyFrame:
    """Gives each known word today's code. Trips returned untouched are not written again."""
    if words not in trips.collect_schema() or not count(trips, pl.col(words).is_not_null()):
        return trips
    code = (
        pl.col(words).str.to_uppercase().replace_strict(codes, default=None, return_dtype=pl.Int16)
    )
    return trips.with_columns(pl.col(into).fill_null(code))


def count(trips: pl.LazyFrame, condition: pl.Expr) -> int:
    return int(trips.select(condition.sum()).collect(engine="streaming").item())


@test
def each_trip_has_a_pickup_time(trips: pl.LazyFrame) -> None:
    """The marts find a trip's month by it."""
    if "pickup_at" in trips.collect_schema():  # a result for a table of your own may have none
        assert not count(trips, pl.col("pickup_at").is_null()), "A trip has no pickup time."

import pandas as pd

if "xy" not in globals():
    from mage_ai.data_preparation.decorators import xy


@xy
def taxi_trips_by_passengers(parsed: list[pd.DataFrame]) -> tuple[list[str], list[int]]:
    """All trips of the run, by whether they had passengers, none, or none recorded."""
    manifest, _trips = parsed
    counts = manifest.filter(like="passengers").sum()
    return counts.index.tolist(), counts.tolist()

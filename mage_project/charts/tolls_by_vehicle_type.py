import pandas as pd

if "xy" not in globals():
    from mage_ai.data_preparation.decorators import xy


@xy
def tolls_by_vehicle_type(parsed: list[pd.DataFrame]) -> tuple[list[str], list[int]]:
    """Among the passages that the transformer shows."""
    _manifest, passages = parsed
    counts = pd.Series(passages.get("vehicle_type", [])).value_counts()
    return counts.index.tolist(), counts.tolist()

import pandas as pd

if "x" not in globals():
    from mage_ai.data_preparation.decorators import x


@x
def pneuma_speeds(parsed: list[pd.DataFrame]) -> list[float]:
    """Speeds in km/h, among the points that the transformer shows."""
    _manifest, points = parsed
    return list(points.get("speed_kmh", []))

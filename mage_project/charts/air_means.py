import pandas as pd

if "xy" not in globals():
    from mage_ai.data_preparation.decorators import xy


@xy
def air_means(parsed: list[pd.DataFrame]) -> tuple[list[str], list[float]]:
    """Each pollutant in µg/m³, over the readings that the transformer shows."""
    readings = parsed[1].reindex(columns=["indicator", "value", "is_missing"])
    is_pollutant = readings["indicator"].isin(["PM10", "PM2.5", "O3", "NO2", "SO2"])
    measured = readings[is_pollutant & (readings["is_missing"] != "true")]
    means = measured.groupby("indicator")["value"].mean().round(1)
    return means.index.tolist(), means.tolist()

"""The unit that each indicator is sent in. The seed air_units has the same, for the marts."""

import polars as pl

from mage_project.datasets.air.indicators import NAMES

_GASES_BY_UNIT = {
    "µg/m³": ("SO2", "NO2", "O3", "NMHC", "NH3", "H2S", "C6H6", "C7H8", "C8H10"),
    "mg/m³": ("CO",),
    "ng/m³": ("Hg",),
    "ppm": ("dry CO2", "wet CO2", "CO2", "CH4", "N2O"),
}
_OTHERS_BY_UNIT = {
    "µg/m³": ("PM10", "PM2.5", "BC"),
    "°C": tuple(name for name in NAMES if name.startswith(("TEMP", "TDIFF"))),
    "°": ("WD10", "WD24", "WD30"),
    "m/s": ("WS10", "WS24", "WS30"),
    "W/m²": ("RAD", "UV-A", "UV-B"),
    "hPa": ("PRESS",),
    "mm/day": ("RAIN",),
    "%": ("HUM",),
}
_GASES = {name: unit for unit, names in _GASES_BY_UNIT.items() for name in names}
_OTHERS = {name: unit for unit, names in _OTHERS_BY_UNIT.items() for name in names}

IN_CSV = _GASES | _OTHERS
# The service's catalogue is wrong about the three gases that could be checked against saved CSV
# files, so it is not believed about the others.
IN_REPLIES = {"O3": "ppb", "NO2": "ppb", "SO2": "ppb"} | _OTHERS
_STATED_UNIT = r" \((pp[bm])\)$"


def with_units(readings: pl.DataFrame, units: dict[str, str]) -> pl.DataFrame:
    """Adds `unit`: the one that ends the indicator's name, else that of `units`, else NULL."""
    indicator = pl.col("indicator")
    usual = indicator.replace_strict(units, default=None, return_dtype=pl.String)
    return readings.with_columns(
        indicator.str.replace(_STATED_UNIT, ""),
        unit=pl.coalesce(indicator.str.extract(_STATED_UNIT), usual),
    )

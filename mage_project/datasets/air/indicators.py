"""One name for each indicator, whether it comes as a CSV header or as the service's id."""

import re

from mage_project.utils.readers import headers

# A saved reply has only ids, so it must be readable without the catalogue.
_IDS = {
    "SO2": (1, 73),
    "NO2": (3, 74),
    "CO": (4, 75),
    "O3": (6,),
    "PM10": (21, 77),
    "PM2.5": (23, 78),
    "TEMP": (33, 34, 66),
    "WD10": (37,),
    "WS10": (41,),
    "NMHC": (8,),
    "NH3": (10,),
    "H2S": (11, 76),
    "Hg": (13,),
    "C6H6": (14,),
    "C7H8": (16,),
    "C8H10": (18,),
    "TSP": (20,),
    "TDIFF08": (25,),
    "TDIFF22": (26,),
    "RAD": (27,),
    "PRESS": (28, 29),
    "RAIN": (30,),
    "HUM": (31, 32),
    "WD24": (38,),
    "WS24": (42,),
    "WD30": (64,),
    "WS30": (65,),
    "TEMP30": (67,),
    "dry CO2": (68,),
    "wet CO2": (69,),
    "CO2": (70,),
    "CH4": (71,),
    "N2O": (72,),
    "BC": (79,),
    "UV-A": (81,),
    "UV-B": (82,),
}
NAMES = tuple(_IDS)
_NAME_BY_ID = {number: name for name, numbers in _IDS.items() for number in numbers}
_NAME_BY_KEY = {headers.key(name): name for name in NAMES} | {"temp10": "TEMP"}


def name_of_id(indicator_id: int) -> str:
    """An id that is new to us is named by itself; raw.air_indicators says what it measures."""
    return _NAME_BY_ID.get(indicator_id, f"#{indicator_id}")


def name_of_header(header: str) -> str:
    """Of the units that a header may give, ppb and ppm stay in the name: `O3 (ppb)`."""
    without_unit = re.sub(r"\s*[(\[].*", "", header)
    if not (name := _NAME_BY_KEY.get(headers.key(without_unit))):
        return header
    unit = re.search(r"[(\[]\s*(pp[bm])", header.lower())
    return f"{name} ({unit[1]})" if unit else name

"""Hourly readings, and the service's catalogues of stations and indicators."""

from mage_project.storage.tables import Column, Table

TIME_ZONE = "Europe/Tallinn"

READINGS = Table(
    "air_readings",
    "One indicator's value at one station in one hour.",
    (
        Column("measured_at", "timestamptz", "The hour."),
        Column("value", "double precision", "As sent, in `unit`. The marts convert ppb to µg/m³."),
        Column("station_id", "integer", "The station; 8 is Tartu."),
        Column("indicator_id", "integer", "The service's id for the indicator; NULL from CSV."),
        Column("is_missing", "boolean", "True for a zero that stands for a missing value."),
        Column("indicator", "text", "PM10, PM2.5, O3, NO2, SO2, CO, TEMP, WS10, WD10, ..."),
        Column("unit", "text", "What the value was sent in, such as ppb; NULL if not known."),
    ),
    searched_by=("station_id", "measured_at"),
)

STATIONS = Table(
    "air_stations",
    "One monitoring station.",
    (
        Column("lat", "double precision", "Latitude."),
        Column("lon", "double precision", "Longitude."),
        Column("station_id", "integer", "The service's id."),
        Column("name", "text", "The place."),
        Column("kind", "text", "URBAN, BACKGROUND or INDUSTRY."),
    ),
)

INDICATORS = Table(
    "air_indicators",
    "One of the service's indicators. Several ids can share a name.",
    (
        Column("indicator_id", "integer", "The service's id."),
        Column("indicator", "text", "Its name in air_readings."),
        Column("label", "text", "What it measures, in the publisher's words."),
        Column("unit", "text", "The unit that the catalogue claims; gases are sent in another."),
    ),
)

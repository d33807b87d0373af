"""The four trip tables, with every name that their columns have had since 2009."""

from mage_project.storage.tables import Column, Table


def _dollars(name: str, description: str, *aliases: str) -> Column:
    return Column(name, "double precision", f"{description}, in dollars.", aliases)


def _degrees(name: str, description: str, *aliases: str) -> Column:
    meaning = f"{description}, before 2016-07; 0 means missing."
    return Column(name, "double precision", meaning, aliases)


def _flag(name: str, description: str) -> Column:
    return Column(name, "text", f"Y if {description}.")


PICKUP_AT = Column(
    "pickup_at",
    "timestamp",
    "Start of the trip, on New York's wall clock.",
    (
        "tpep_pickup_datetime",
        "lpep_pickup_datetime",
        "pickup_datetime",
        "trip_pickup_datetime",
        "pickup_date",
    ),
)
_TIMES = (
    PICKUP_AT,
    Column(
        "dropoff_at",
        "timestamp",
        "End of the trip, on New York's wall clock.",
        (
            "tpep_dropoff_datetime",
            "lpep_dropoff_datetime",
            "dropoff_datetime",
            "trip_dropoff_datetime",
        ),
    ),
)
_ZONES = (
    Column(
        "pickup_zone_id",
        "smallint",
        "Zone of the start.",
        ("pulocationid", "pickup_location_id", "locationid"),
    ),
    Column(
        "dropoff_zone_id", "smallint", "Zone of the end.", ("dolocationid", "dropoff_location_id")
    ),
)
_DISTANCE = Column(
    "distance_mi", "double precision", "Length in miles.", ("trip_distance", "trip_miles")
)
_TIP = _dollars("tip_amount", "Tip, unless paid in cash", "tip_amt", "tips")
_TOLLS = _dollars("tolls_amount", "Tolls", "tolls_amt", "tolls")
_AIRPORT_FEE = _dollars("airport_fee", "Airport fee")
_CONGESTION = (
    _dollars("congestion_surcharge", "New York State's congestion surcharge"),
    _dollars("cbd_congestion_fee", "Fee for Manhattan's congestion zone, from 2025"),
)
_BASE = Column(
    "dispatching_base",
    "text",
    "Licence of the base that dispatched the trip.",
    ("dispatching_base_number", "dispatching_base_num"),
)
_SHARED_RIDE = Column("shared_ride", "smallint", "Set if the ride was shared.", ("sr_flag",))
OTHER_FIELDS = Column(
    "other_fields", "jsonb", "Values of the columns that Wayhouse does not know, by their names."
)

_METERED = (
    *_TIMES,
    _DISTANCE,
    _dollars("fare_amount", "Metered fare", "fare_amt"),
    _dollars("extra", "Rush-hour and night extras", "surcharge"),
    _dollars("mta_tax", "MTA tax"),
    _TIP,
    _TOLLS,
    _dollars("improvement_surcharge", "Improvement surcharge", "imp_surcharge"),
    *_CONGESTION,
    _dollars("total_amount", "Total charged, often not the sum of its parts", "total_amt"),
    _degrees("pickup_lon", "Longitude of the start", "pickup_longitude", "start_lon"),
    _degrees("pickup_lat", "Latitude of the start", "pickup_latitude", "start_lat"),
    _degrees("dropoff_lon", "Longitude of the end", "dropoff_longitude", "end_lon"),
    _degrees("dropoff_lat", "Latitude of the end", "dropoff_latitude", "end_lat"),
    *_ZONES,
    Column("passenger_count", "smallint", "As the driver entered it; NULL if not recorded."),
    Column("vendor_id", "smallint", "Code of the meter's vendor.", ("vendor_name",)),
    Column("rate_code", "smallint", "Code of the tariff.", ("ratecodeid",)),
    Column("payment_type", "smallint", "Code of the way of payment."),
    Column(
        "store_and_forward",
        "text",
        "Y (or 1) if the meter held the record before sending it.",
        ("store_and_fwd_flag",),
    ),
    Column("vendor_text", "text", "The vendor as early files spell it, such as CMT."),
    Column("payment_text", "text", "The payment as early files spell it, such as CSH."),
)


def _trips(service: str, what: str, *columns: Column) -> Table:
    return Table(
        f"{service}_trips",
        f"One trip {what}.",
        (*columns, OTHER_FIELDS),
        ("pickup_at",),
        is_partitioned=True,
    )


TRIPS = {
    "yellow": _trips("yellow", "in a yellow taxi", *_METERED, _AIRPORT_FEE),
    "green": _trips(
        "green",
        "in a green taxi",
        *_METERED,
        _dollars("ehail_fee", "E-hail fee"),
        Column("trip_type", "smallint", "1 street hail, 2 dispatch."),
    ),
    "fhv": _trips(
        "fhv",
        "in a for-hire vehicle",
        *_TIMES,
        *_ZONES,
        _SHARED_RIDE,
        _BASE,
        Column(
            "affiliated_base", "text", "Licence of the vehicle's base.", ("affiliated_base_number",)
        ),
    ),
    "fhvhv": _trips(
        "fhvhv",
        "with a high-volume service such as Uber or Lyft",
        *_TIMES,
        Column("requested_at", "timestamp", "When it was ordered.", ("request_datetime",)),
        Column("on_scene_at", "timestamp", "When the driver arrived.", ("on_scene_datetime",)),
        _DISTANCE,
        _dollars("fare_amount", "Fare before tolls, tips, taxes and fees", "base_passenger_fare"),
        _TOLLS,
        _dollars("black_car_fund", "Levy for the Black Car Fund", "bcf"),
        _dollars("sales_tax", "Sales tax"),
        *_CONGESTION,
        _AIRPORT_FEE,
        _TIP,
        _dollars("driver_pay", "The driver's pay, without tolls and tips"),
        Column("duration_s", "integer", "Length in seconds.", ("trip_time",)),
        *_ZONES,
        _SHARED_RIDE,
        Column("licence", "text", "The company's licence, such as HV0003.", ("hvfhs_license_num",)),
        _BASE,
        Column(
            "originating_base",
            "text",
            "Licence of the base that took the order.",
            ("originating_base_num",),
        ),
        _flag("shared_request_flag", "the passenger agreed to share"),
        _flag("shared_match_flag", "the ride was shared"),
        _flag("access_a_ride_flag", "the trip was made for the MTA"),
        _flag("wav_request_flag", "a wheelchair-accessible vehicle was ordered"),
        _flag("wav_match_flag", "the vehicle was wheelchair-accessible"),
    ),
}

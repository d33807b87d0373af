"""The taxi marts against known answers and against pandas, on the publisher's files."""

import json
from decimal import Decimal

import pandas as pd
import pytest

from mage_project import samples
from tests.marts.answers import assert_same
from tests.marts.building import refresh
from tests.support import Wayhouse

JANUARY = "service = 'green' AND month = '2024-01-01'"
NO_AMOUNTS = "service = 'green' AND month = '2022-01-01'"
SURCHARGES = ["extra", "mta_tax", "ehail_fee", "improvement_surcharge", "congestion_surcharge"]


@pytest.fixture(scope="module")
def ride_hailing(tmp_path_factory):
    """Generated, as no real file with fhvhv's amounts is at hand. Ten rides are booked ahead."""
    file = samples.taxi.write_month(tmp_path_factory.mktemp("fhvhv"), "fhvhv", trips=900)
    rides = pd.read_parquet(file)
    rides.loc[:9, "request_datetime"] += pd.Timedelta(hours=1)
    rides.loc[20:29, "driver_pay"] = None
    rides.to_parquet(file)
    return file


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data, ride_hailing):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("taxi") / "home", new_database())
    taxi = real_data / "taxi"
    wayhouse.load("zones", taxi / "taxi_zone_lookup_new.csv", taxi / "taxi_zones.geojson")
    wayhouse.load("taxi", *taxi.glob("green_tripdata_*"), taxi / "layouts", ride_hailing)
    refresh(wayhouse, "taxi", "zones")
    return wayhouse


@pytest.fixture(scope="module")
def trips(real_data):
    trips = pd.read_parquet(real_data / "taxi" / "green_tripdata_2024-01.parquet")
    trips = trips.rename(columns={"lpep_pickup_datetime": "start", "lpep_dropoff_datetime": "end"})
    trips["seconds"] = (trips.end - trips.start).dt.total_seconds()
    trips["cents"] = (trips.total_amount * 100).round().astype(int)
    amounts = trips[["total_amount", "fare_amount", "tip_amount"]]
    trips["is_priced"] = (amounts.min(axis=1) >= 0) & (amounts.max(axis=1) <= 1000)
    mph = 3600 * trips.trip_distance / trips.seconds
    trips["is_too_fast"] = (mph > 80) & (trips.seconds > 0) & (trips.trip_distance <= 200)
    trips["is_timed"] = trips.seconds.between(1, 6 * 3600) & ~trips.is_too_fast
    return trips[trips.passenger_count != 0]


def test_only_zero_passenger_rides_are_left_out(built):
    assert built.rows(
        """SELECT rows_read, zero_passengers, unknown_passengers,
                  (SELECT count(*) FROM marts.taxi_trips t WHERE t.source_id = q.source_id)
           FROM marts.taxi_quality q WHERE rows_read > 1000 AND revenue > 0 ORDER BY source"""
    ) == [(95_120, 259, 42_510, 95_120 - 259), (56_551, 512, 3_415, 56_551 - 512)]


def test_revenue_by_zone_is_right_to_the_cent(built, trips):
    query = (
        f"SELECT pickup_zone_id, trips, 100 * revenue FROM marts.taxi_zone_month WHERE {JANUARY}"
    )
    assert_same(built, query, trips.groupby("PULocationID").cents.agg(["count", "sum"]))
    revenue = built.value(f"SELECT sum(total_amount) FROM marts.taxi_trips WHERE {JANUARY}")
    assert revenue == Decimal(int(trips.cents.sum())) / 100


def test_demand_leaves_out_stray_dates(built, trips):
    start = trips.start[trips.start.dt.to_period("M") == "2024-01"]
    assert len(start) < len(trips)
    query = f"SELECT weekday, hour, sum(trips) FROM marts.taxi_demand WHERE {JANUARY} GROUP BY 1, 2"
    assert_same(built, query, start.groupby([start.dt.weekday + 1, start.dt.hour]).count())
    assert built.value("SELECT count(DISTINCT service) FROM marts.taxi_demand") == 4


def test_travel_times_by_route(built, trips):
    timed = trips[trips.is_timed]
    minutes = (timed.seconds / 60).groupby([timed.PULocationID, timed.DOLocationID])
    query = f"""SELECT pickup_zone_id, dropoff_zone_id, minutes_p10, minutes_p50, minutes_p90
                FROM marts.taxi_routes WHERE {JANUARY} AND timed_trips > 0"""
    assert_same(built, query, minutes.quantile([0.1, 0.5, 0.9]).unstack())


def test_fares_and_tips(built, trips):
    priced = trips[trips.is_priced & (trips.fare_amount > 0)]
    cards = priced[priced.payment_type == 1]
    fares = built.rows(f"SELECT fare_p10, fare_p50, fare_p99 FROM marts.taxi_fares WHERE {JANUARY}")
    expected = priced.fare_amount.quantile([0.1, 0.5, 0.99]).tolist()
    assert [*map(float, fares[0])] == pytest.approx(expected, abs=0.005)
    tips = f"SELECT sum(card_tips) / sum(card_fares) FROM marts.taxi_payments WHERE {JANUARY}"
    assert float(built.value(tips)) == pytest.approx(
        cards.tip_amount.sum() / cards.fare_amount.sum()
    )


def test_early_trips_have_decoded_codes_and_zones(built):
    query = "SELECT payment, pickup_borough FROM marts.taxi_trips WHERE month = '2009-01-01'"
    assert set(built.rows(query)) == {("Cash", "Manhattan"), ("Card", "Manhattan")}
    query = "SELECT pickup_zone_id FROM marts.taxi_trips WHERE (service, month) = ('yellow', %s)"
    assert sorted(built.rows(query, "2015-01-01")) == [(166,), (186,), (211,), (231,)]


def test_a_zone_with_several_outlines_has_one_shape(built):
    assert built.count("marts.taxi_zones") == 265
    assert built.count("marts.taxi_zone_shapes") == 260


def test_unknown_revenue_stays_null_and_out_of_the_mean(built, trips):
    for mart in ("zone_month", "payments", "daily", "routes", "airport_trips"):
        query = (
            f"SELECT count(revenue), sum(priced_trips) FROM marts.taxi_{mart} WHERE {NO_AMOUNTS}"
        )
        assert built.rows(query) == [(0, 0)], mart
    mean = f"""SELECT pickup_zone_id, sum(revenue) / sum(priced_trips) FROM marts.taxi_zone_month
               WHERE ({JANUARY}) OR ({NO_AMOUNTS}) GROUP BY 1 HAVING sum(priced_trips) > 0"""
    assert_same(built, mean, trips.groupby("PULocationID").total_amount.mean())
    quality = "SELECT trips, odd_amounts, revenue FROM marts.taxi_quality WHERE source ~ '2022-01'"
    assert built.rows(quality) == [(62_495, 0, None)]


def test_revenues_parts_by_zone_and_by_payment(built, trips):
    parts = trips[["fare_amount", "tip_amount", "tolls_amount"]].assign(
        surcharges=trips[SURCHARGES].sum(axis=1)
    )
    query = f"""SELECT pickup_zone_id, fares, tips, tolls, surcharges, unitemised
                FROM marts.taxi_zone_month WHERE {JANUARY}"""
    with_rest = parts.assign(rest=trips.total_amount - parts.sum(axis=1))
    assert_same(built, query, with_rest.groupby(trips.PULocationID).sum())
    names = {1: "Card", 2: "Cash", 3: "No charge", 4: "Dispute"}
    query = f"""SELECT payment, sum(fares), sum(tips), sum(tolls), sum(surcharges)
                FROM marts.taxi_payments WHERE {JANUARY} GROUP BY 1"""
    assert_same(built, query, parts.groupby(trips.payment_type.map(names).fillna("Unknown")).sum())


def test_the_revenue_that_is_left_out_makes_up_the_files_total(built):
    assert built.rows(
        """SELECT revenue + zero_passenger_revenue FROM marts.taxi_quality
           WHERE rows_read > 1000 AND zero_passenger_revenue > 0 ORDER BY source"""
    ) == [(Decimal("2196773.09"),), (Decimal("1266922.59"),)]


def test_days_add_up_by_borough(built, trips, real_data):
    boroughs = pd.read_csv(real_data / "taxi" / "taxi_zone_lookup_new.csv", index_col=0).Borough
    dated = trips[trips.start.dt.to_period("M") == "2024-01"]
    keys = [dated.start.dt.date, dated.PULocationID.map(boroughs).fillna("Unknown")]
    query = f"""SELECT day, pickup_borough, sum(trips), 100 * sum(revenue) FROM marts.taxi_daily
                WHERE {JANUARY} AND day IS NOT NULL GROUP BY 1, 2"""
    assert_same(built, query, dated.groupby(keys).cents.agg(["count", "sum"]))


def test_five_mondays_do_not_outrank_four_fridays(built):
    assert built.rows(
        f"""SELECT weekday_name, sum(trips), max(days), round(sum(trips_per_day))
            FROM marts.taxi_demand WHERE {JANUARY} AND weekday IN (1, 5) GROUP BY 1 ORDER BY 1"""
    ) == [("Fri", 8099, 4, 2025), ("Mon", 8268, 5, 1654)]


def test_an_extract_of_one_day_is_not_spread_over_its_month(built):
    days = "SELECT DISTINCT days FROM marts.taxi_demand WHERE month = '2019-02-01'"
    assert built.rows(days) == [(1,)]


def test_trips_that_never_left_the_airport_are_within(built, trips):
    starts, ends = trips.PULocationID == 132, trips.DOLocationID == 132
    directions = (starts + 2 * ends).map({1: "from", 2: "to", 3: "within"})
    expected = trips.seconds.where(trips.is_timed).groupby(directions).agg(["size", "mean"])
    query = f"""SELECT direction, trips, duration_s / timed_trips FROM marts.taxi_airport_trips
                WHERE {JANUARY} AND airport = 'JFK'"""
    assert_same(built, query, expected)
    assert (expected["size"]["from"], expected["size"]["within"]) == (5, 19)


def test_zero_miles_are_not_measured(built, trips):
    miles = trips.trip_distance.where(trips.trip_distance.between(0, 200, inclusive="right"))
    query = f"""SELECT pickup_zone_id, measured_trips, distance_mi / measured_trips
                FROM marts.taxi_zone_month WHERE {JANUARY}"""
    assert_same(built, query, miles.groupby(trips.PULocationID).agg(["count", "mean"]))
    assert round(miles.mean(), 2) == 2.76


def test_flags_change_no_count(built, trips):
    expected = [(56_039, 2838, trips.is_too_fast.sum(), 181)]
    assert expected == built.rows(
        """SELECT trips, zero_distances, odd_speeds, refunds FROM marts.taxi_quality
           WHERE source = 'green_tripdata_2024-01'"""
    )
    assert expected == built.rows(
        f"""SELECT count(*), sum(has_zero_distance::int), sum(has_odd_speed::int),
                   sum(is_refund::int)
            FROM marts.taxi_trips WHERE {JANUARY}"""
    )


def test_refunds_cancel_their_twins(built, trips):
    refunds = trips[trips.cents < 0].assign(cents=lambda rows: -rows.cents)
    twins = refunds.merge(trips, on=["start", "end", "PULocationID", "DOLocationID", "cents"])
    query = (
        f"SELECT pickup_zone_id, refunds FROM marts.taxi_zone_month WHERE {JANUARY} AND refunds > 0"
    )
    assert_same(built, query, twins.groupby("PULocationID").size())
    assert built.rows(
        f"""SELECT count(*), sum(total_amount) FROM marts.taxi_trips
            WHERE {JANUARY} AND (is_refund OR is_refunded)"""
    ) == [(2 * 181, 0)]
    assert built.rows(
        """SELECT 100 * refunded, 100 * odd_amount_revenue FROM marts.taxi_quality
           WHERE source = 'green_tripdata_2024-01'"""
    ) == [(int(twins.cents.sum()), int(trips.cents[~trips.is_priced].sum()))]


def test_the_median_fare_rises_among_trips_with_a_recorded_payment(built, trips):
    medians = built.rows(
        """SELECT fare_p50::text, recorded_fare_p50::text FROM marts.taxi_fares
           WHERE service = 'green' AND trips > 1000 ORDER BY month"""
    )
    assert medians == [("16.73", "10.00"), ("13.50", "12.80")]
    fares = trips.fare_amount[trips.is_priced & (trips.fare_amount > 0) & trips.payment_type.isna()]
    query = (
        f"SELECT unrecorded_trips, unrecorded_fare_p90::float FROM marts.taxi_fares WHERE {JANUARY}"
    )
    assert built.rows(query)[0] == pytest.approx((len(fares), fares.quantile(0.9)), abs=0.005)


def test_ride_hailings_fares_pay_and_waits(built, ride_hailing):
    rides = pd.read_parquet(ride_hailing)
    wait = (rides.pickup_datetime - rides.request_datetime).dt.total_seconds()
    expected = (
        rides.assign(
            fees=rides.bcf + rides.sales_tax + rides.congestion_surcharge + rides.airport_fee,
            wait=wait.where(wait >= 0),
        )
        .groupby(rides.hvfhs_license_num.map({"HV0003": "Uber", "HV0005": "Lyft"}))[
            ["base_passenger_fare", "tips", "tolls", "fees", "driver_pay", "wait"]
        ]
        .mean()
    )
    query = """SELECT company, sum(fares) / sum(priced_trips), sum(tips) / sum(priced_trips),
                      sum(tolls) / sum(priced_trips), sum(surcharges) / sum(priced_trips),
                      sum(driver_pay) / sum(paid_trips), sum(wait_s) / sum(waited_trips)
               FROM marts.taxi_ride_hailing WHERE month = '2024-01-01' GROUP BY 1"""
    assert_same(built, query, expected)


def test_the_map_has_each_zones_pickups(built, trips, real_data):
    zones = json.loads((real_data / "taxi" / "taxi_zones.geojson").read_bytes())["features"]
    drawn = {int(zone["properties"]["LocationID"]) for zone in zones}
    query = f"SELECT DISTINCT pickup_zone_id, trips FROM marts.taxi_zone_map WHERE {JANUARY}"
    assert_same(built, query, trips[trips.PULocationID.isin(drawn)].groupby("PULocationID").size())

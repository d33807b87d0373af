"""The marts of the publishers' files, against known answers and against pandas."""

from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from tests.marts.building import frame, refresh
from tests.support import Wayhouse

GREEN = "taxi/green_tripdata_2024-01.parquet"
JANUARY = "service = 'green' AND month = '2024-01-01'"


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("real") / "home", new_database())
    taxi = real_data / "taxi"
    wayhouse.load("zones", taxi / "taxi_zone_lookup_new.csv", taxi / "taxi_zones.geojson")
    wayhouse.load("taxi", *taxi.glob("green_tripdata_202[04]-*"), taxi / "layouts")
    wayhouse.load("tolls", real_data / "tolls" / "tolldata.tgz")
    wayhouse.load("pneuma", real_data / "pneuma")
    wayhouse.load("air", real_data / "air" / "csv", real_data / "air/api/monitoring_2024-07.json")
    refresh(wayhouse)
    return wayhouse


@pytest.fixture(scope="module")
def trips(real_data):
    trips = pd.read_parquet(real_data / GREEN).rename(columns={"lpep_pickup_datetime": "start"})
    trips["seconds"] = (trips.lpep_dropoff_datetime - trips.start).dt.total_seconds()
    trips["cents"] = (trips.total_amount * 100).round().astype(int)
    amounts = trips[["total_amount", "fare_amount", "tip_amount"]]
    trips["is_priced"] = (amounts.min(axis=1) >= 0) & (amounts.max(axis=1) <= 1000)
    return trips[trips.passenger_count != 0]


@pytest.fixture(scope="module")
def air(real_data):
    files = (real_data / "air" / "csv").glob("*.csv")
    options = {"sep": ";", "decimal": ",", "index_col": 0, "parse_dates": True}
    return pd.concat(pd.read_csv(file, **options) for file in files).sort_index()


@pytest.fixture(scope="module")
def steps(real_data):
    tracks = []
    for line in next((real_data / "pneuma").glob("*.csv")).read_text().splitlines()[1:]:
        track, kind, _, _, *fields = line.rstrip("; ").split("; ")
        points = np.array(fields, float).reshape(-1, 6)
        speed, time = points[:, 2] / 3.6, points[:, 5]
        seconds = np.diff(time)
        metres = seconds * (speed[1:] + speed[:-1]) / 2
        columns = {"time": time[:-1], "seconds": seconds, "metres": metres}
        tracks.append(pd.DataFrame(columns).assign(track=int(track), kind=kind))
    return pd.concat(tracks)


def assert_same(wayhouse, query, expected):
    """The query gives the index of `expected`, and then its values."""
    actual = frame(wayhouse, query)
    actual = actual.set_index([*actual.columns[: expected.index.nlevels]]).sort_index()
    assert len(actual) > 0
    assert list(actual.index) == list(expected.index)
    values = expected.to_numpy(float).reshape(len(expected), -1)
    np.testing.assert_allclose(actual.to_numpy(float), values, atol=1e-7)


def test_every_mart_of_the_recording_has_all_its_time_and_distance(built):
    for mart in ("flow", "speed_grid", "speeds", "recordings"):
        totals = built.rows(
            f"SELECT sum(vehicle_seconds), sum(vehicle_metres) FROM marts.pneuma_{mart}"
        )
        assert totals[0] == pytest.approx((2429.8, 3652.28), abs=0.005)
    tracks = built.rows("SELECT count(*), sum(published_distance_m) FROM marts.pneuma_tracks")
    assert tracks[0] == pytest.approx((20, 3645.44))


def test_flow_by_minute_and_type(built, steps):
    expected = steps.groupby([steps.time // 60, "kind"])[["seconds", "metres"]].sum()
    query = "SELECT minute, vehicle_type, vehicle_seconds, vehicle_metres FROM marts.pneuma_flow"
    assert_same(built, query, expected)


def test_stops_by_track(built, steps):
    seconds = steps.groupby(["track", steps.time // 1])[["seconds", "metres"]].sum()
    is_standing = 3.6 * seconds.metres / seconds.seconds < 2
    runs = (is_standing != is_standing.shift()).cumsum()
    spells = seconds[is_standing].groupby(["track", runs[is_standing]]).seconds.sum().round(3)
    expected = spells[spells >= 3].groupby("track").agg(["count", "sum"])
    query = "SELECT track_id, stops, stopped_s FROM marts.pneuma_tracks WHERE stops > 0"
    assert_same(built, query, expected)


def test_only_zero_passenger_rides_are_left_out(built):
    assert built.rows(
        """SELECT rows_read, zero_passengers, unknown_passengers,
                  (SELECT count(*) FROM marts.taxi_trips t WHERE t.source_id = q.source_id)
           FROM marts.taxi_quality q WHERE rows_read > 1000 ORDER BY source"""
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
    timed = trips[trips.seconds.between(1, 6 * 3600)]
    minutes = (timed.seconds / 60).groupby([timed.PULocationID, timed.DOLocationID])
    query = f"""SELECT pickup_zone_id, dropoff_zone_id, minutes_p10, minutes_p50, minutes_p90
                FROM marts.taxi_routes WHERE {JANUARY} AND timed_trips > 0"""
    assert_same(built, query, minutes.quantile([0.1, 0.5, 0.9]).unstack())


def test_fares_tips_and_airports(built, trips):
    priced = trips[trips.is_priced & (trips.fare_amount > 0)]
    cards = priced[priced.payment_type == 1]
    fares = built.rows(f"SELECT fare_p10, fare_p50, fare_p99 FROM marts.taxi_fares WHERE {JANUARY}")
    expected = priced.fare_amount.quantile([0.1, 0.5, 0.99]).tolist()
    assert [*map(float, fares[0])] == pytest.approx(expected, abs=0.005)
    tips = f"SELECT sum(card_tips) / sum(card_fares) FROM marts.taxi_payments WHERE {JANUARY}"
    assert float(built.value(tips)) == pytest.approx(
        cards.tip_amount.sum() / cards.fare_amount.sum()
    )
    assert built.rows(
        f"""SELECT direction, trips FROM marts.taxi_airport_trips
            WHERE {JANUARY} AND airport = 'JFK' ORDER BY 1"""
    ) == [("from", (trips.PULocationID == 132).sum()), ("to", (trips.DOLocationID == 132).sum())]


def test_early_trips_have_decoded_codes_and_no_zone(built):
    assert set(
        built.rows("SELECT payment, pickup_zone FROM marts.taxi_trips WHERE month = '2009-01-01'")
    ) == {("Cash", "Unknown"), ("Card", "Unknown")}


def test_a_zone_with_several_outlines_has_one_shape(built):
    assert built.count("marts.taxi_zones") == 265
    assert built.count("marts.taxi_zone_shapes") == 260


def test_tolls(built):
    query = "SELECT {}, sum(passages) FROM marts.toll_hourly GROUP BY 1"
    types = dict(built.rows(query.format("vehicle_type")))
    assert types == {"CAR": 6438, "TRUCK": 2368, "VAN": 1194}
    assert dict(built.rows(query.format("payment_code"))) == {"PTE": 3376, "PTP": 3343, "PTC": 3281}
    assert built.value("SELECT sum(plaza_id) FROM marts.toll_passages") == 45_004_531
    assert built.value("SELECT sum(heavy_passages) FROM marts.toll_plazas") == 2368


def test_days_over_the_pm10_limit(built):
    assert (
        built.value("SELECT count(*) FROM marts.air_readings WHERE day < '2024-01-01'") == 314_140
    )
    assert built.rows(
        """SELECT exceedances, verdict FROM marts.air_exceedances
           WHERE (station_id, indicator, standard, period) = (8, 'PM10', 'EU', 'day')
           ORDER BY year"""
    ) == [*((days, "compliant") for days in (3, 1, 4, 0)), (0, "insufficient data")]


def test_the_services_first_ozone_reading(built):
    assert built.rows(
        """SELECT measured_at, day, value FROM marts.air_readings
           WHERE (station_id, indicator) = (8, 'O3') AND day > '2024-01-01' ORDER BY 1 LIMIT 1"""
    ) == [(datetime(2024, 6, 30, 22, tzinfo=UTC), date(2024, 7, 1), 25.6)]


@pytest.mark.parametrize("indicator", ["PM10", "TEMP", "WS10"])
def test_daily_monthly_and_weekday_means(built, air, indicator):
    values = air[indicator].dropna()
    rows = f"WHERE indicator = '{indicator}' AND year < 2024"
    days = values.groupby(values.index.date).agg(["mean", "count"])
    days["mean"] = days["mean"].where(days["count"] >= 18)
    assert_same(built, f"SELECT day, mean, hours FROM marts.air_daily {rows}", days)
    months = values.groupby([values.index.year, values.index.month]).mean()
    assert_same(built, f"SELECT year, month_number, mean FROM marts.air_monthly {rows}", months)
    query = f"""SELECT month_number, weekday, sum(value_sum) / sum(hours)
                FROM marts.air_month_weekday {rows} GROUP BY 1, 2"""
    assert_same(built, query, values.groupby([values.index.month, values.index.weekday + 1]).mean())


def test_the_highest_8_hour_mean_of_ozone(built, air):
    ozone = air.O3.dropna().tz_localize("Europe/Tallinn", ambiguous=False).asfreq("h")
    running = ozone.rolling(8, min_periods=6).mean()
    days = running.groupby(running.index.date).agg(["max", "count"])
    query = "SELECT day, max_8h_mean FROM marts.air_daily WHERE max_8h_mean > 0 AND year < 2024"
    assert_same(built, query, days["max"][days["count"] >= 18])


def test_the_wind_rose(built, air):
    wind = air[(air.WS10 >= 0.5) & air.WD10.between(0, 360)]
    expected = wind.WS10.groupby((wind.WD10 + 22.5) % 360 // 45 * 45).agg(["count", "sum"])
    query = """SELECT direction_deg, sum(hours), sum(speed_sum) FROM marts.air_wind
               WHERE month < '2024-01-01' AND direction_deg IS NOT NULL GROUP BY 1"""
    assert_same(built, query, expected)

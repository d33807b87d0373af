"""The air marts against known answers and against pandas, on Tartu's files and a real reply."""

import json
from datetime import UTC, date, datetime
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from tests.marts.answers import assert_same
from tests.marts.building import frame, refresh
from tests.support import Wayhouse

JULY = "air/api/monitoring_2024-07.json"
FROM_CSV = "station_id = 8 AND year < 2024"


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data):
    wayhouse = Wayhouse(tmp_path_factory.mktemp("air") / "home", new_database())
    wayhouse.load("air", real_data / "air" / "csv", real_data / JULY)
    refresh(wayhouse, "air")
    return wayhouse


@pytest.fixture(scope="module")
def air(real_data):
    """By Tallinn's wall clock."""
    files = (real_data / "air" / "csv").glob("*.csv")
    options = {"sep": ";", "decimal": ",", "index_col": 0, "parse_dates": True}
    return pd.concat(pd.read_csv(file, **options) for file in files).sort_index()


def daily_means(values):
    days = values.resample("D").agg(["mean", "count"])
    return days["mean"].where(days["count"] >= 18)


def daily_8h_maxima(values):
    hours = values.dropna().tz_localize("Europe/Tallinn", ambiguous=False).asfreq("h")
    days = hours.rolling(8, min_periods=6).mean().resample("D").agg(["max", "count"])
    return days["max"].where(days["count"] >= 18).tz_localize(None)


def by_year(values):
    return values.groupby(values.index.year)


def rose_cells(air):
    sector = ((air.WD10 + 22.5) % 360 // 45 * 45).where(air.WD10.between(0, 360))
    band = pd.cut(air.WS10, [0.5, 2, 4, 6, np.inf], right=False, labels=[0.5, 2, 4, 6])
    return [sector, band.astype(float)]


def test_days_over_the_daily_limits(built):
    assert built.count("marts.air_readings WHERE day < '2024-01-01'") == 314_140
    rows = built.rows(
        f"""SELECT indicator, limit_value, standard, array_agg(exceedances ORDER BY year),
                   array_agg(year ORDER BY year) FILTER (WHERE verdict <> 'compliant')
            FROM marts.air_exceedances
            WHERE {FROM_CSV} AND period = 'day' AND indicator IN ('PM10', 'NO2')
            GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"""
    )
    assert rows == [
        ("NO2", 25, "WHO 2021", [1, 8, 12, 4], [2021, 2022, 2023]),
        ("NO2", 50, "EU 2030", [0, 0, 0, 1], None),
        ("PM10", 45, "EU 2030", [3, 1, 8, 0], None),
        ("PM10", 45, "WHO 2021", [3, 1, 8, 0], [2022]),
        ("PM10", 50, "EU", [3, 1, 4, 0], None),
    ]


def test_the_services_first_ozone_reading_is_converted(built):
    assert built.rows(
        """SELECT measured_at, day, value, unit, is_converted, sent_value, sent_unit
           FROM marts.air_readings
           WHERE (station_id, indicator) = (8, 'O3') AND day > '2024-01-01' ORDER BY 1 LIMIT 1"""
    ) == [
        (datetime(2024, 6, 30, 22, tzinfo=UTC), date(2024, 7, 1), 51.2, "µg/m³", True, 25.6, "ppb")
    ]


def test_stations_compare_in_micrograms(built, real_data):
    reply = pd.DataFrame(json.loads((real_data / JULY).read_bytes())).astype({"value": float})
    factors = reply.indicator.map({1: 2.66, 3: 1.91, 6: 2, 21: 1})
    expected = (reply.value * factors).groupby([reply.station, reply.indicator]).sum().unstack()
    query = """SELECT station_id, sum(so2), sum(no2), sum(o3), sum(pm10) FROM marts.air_hourly
               WHERE local_day > '2024-01-01' GROUP BY 1"""
    assert_same(built, query, expected[[1, 3, 6, 21]])
    converted = "SELECT DISTINCT indicator FROM marts.air_monthly WHERE converted_hours > 0"
    assert sorted(built.rows(converted)) == [("NO2",), ("O3",), ("SO2",)]


def test_the_hourly_table_is_the_files_table(built, air):
    expected = air[["NO2", "O3", "PM10", "PM2.5", "SO2", "CO", "WS10", "WD10", "TEMP"]]
    expected = expected.dropna(how="all")
    query = """SELECT date AT TIME ZONE 'Europe/Tallinn', no2, o3, pm10, pm25, so2, co, ws, wd,
                      temp, local_hour
               FROM marts.air_hourly WHERE local_day < '2024-01-01'"""
    assert_same(built, query, expected.assign(hour=expected.index.hour))


@pytest.mark.parametrize("indicator", ["PM10", "TEMP", "WS10"])
def test_every_day_and_month_has_its_row_and_mean(built, air, indicator):
    values, rows = air[indicator], f"WHERE indicator = '{indicator}' AND {FROM_CSV}"
    days = pd.concat([daily_means(values), values.resample("D").count()], axis=1)
    assert len(days) == 1461
    assert_same(built, f"SELECT day::timestamp, mean, hours FROM marts.air_daily {rows}", days)
    months = values.resample("MS").mean()
    assert_same(built, f"SELECT month::timestamp, mean FROM marts.air_monthly {rows}", months)
    query = f"""SELECT month_number, weekday, sum(value_sum) / sum(hours)
                FROM marts.air_month_weekday {rows} GROUP BY 1, 2"""
    assert_same(built, query, values.groupby([values.index.month, values.index.weekday + 1]).mean())


def test_the_hour_that_spills_into_august_makes_no_mean(built):
    assert built.rows(
        """SELECT month_number, hours, mean IS NULL FROM marts.air_monthly
           WHERE (station_id, indicator, year) = (7, 'O3', 2024) ORDER BY 1"""
    ) == [(7, 743, False), (8, 1, True)]
    assert built.count("marts.air_yearly WHERE year = 2024 AND coalesce(mean, p50) > 0") == 0


def test_the_mean_wind_direction_is_weighted_by_speed(built, air):
    winds = (air.WS10 * np.exp(1j * np.radians(air.WD10))).dropna().resample("D")
    expected = winds.sum()[winds.count() >= 18]
    query = """SELECT day::timestamp, cosd(mean), sind(mean) FROM marts.air_daily
               WHERE indicator = 'WD10' AND mean IS NOT NULL"""
    angles = pd.Series(np.angle(expected), expected.index)
    assert_same(built, query, pd.concat([np.cos(angles), np.sin(angles)], axis=1))


@pytest.mark.parametrize("gas", ["O3", "CO"])
def test_the_highest_8_hour_mean_of_each_day(built, air, gas):
    query = f"""SELECT day::timestamp, max_8h_mean FROM marts.air_daily
                WHERE indicator = '{gas}' AND {FROM_CSV}"""
    assert_same(built, query, daily_8h_maxima(air[gas]))


def test_ozones_three_year_mean_and_peak_season(built, air):
    maxima = daily_8h_maxima(air.O3)
    days_over = by_year(maxima.round(9) > 120).sum()
    months = maxima.resample("MS").agg(["sum", "count"])
    seasons = by_year(months).rolling(6).sum()
    peaks = (seasons["sum"] / seasons["count"]).groupby(level=0).max()
    query = f"""SELECT year, exceedances, mean_exceedances, peak_season_mean
                FROM marts.air_exceedances
                WHERE (standard, indicator) = ('EU', 'O3') AND {FROM_CSV}"""
    expected = pd.concat([days_over, days_over.rolling(3, min_periods=1).mean(), peaks], axis=1)
    assert_same(built, query, expected)
    assert built.rows(
        """SELECT verdict FROM marts.air_exceedances
           WHERE station_id = 8 AND period = 'peak season' ORDER BY year"""
    ) == [*[("exceeded",)] * 4, ("insufficient data",)]


def test_profiles_go_by_the_local_clock(built, air):
    ozone = air.O3.dropna()
    query = f"""SELECT month_number, weekday, local_hour, sum(value_sum) / sum(hours)
                FROM marts.air_profile WHERE indicator = 'O3' AND {FROM_CSV} GROUP BY 1, 2, 3"""
    keys = [ozone.index.month, ozone.index.weekday + 1, ozone.index.hour]
    assert_same(built, query, ozone.groupby(keys).mean())


def test_each_years_capture_percentiles_and_maxima(built, air):
    hours, days = by_year(air.NO2), by_year(daily_means(air.NO2))
    figures = {
        "coverage": hours.count() / (24 * days.size()),
        "mean": hours.mean(),
        "minimum": hours.min(),
        **{f"p{percent}": hours.quantile(percent / 100) for percent in (50, 95, 98, 99)},
        "maximum": hours.max(),
        "days": days.count(),
        "daily_p99": days.quantile(0.99),
        "max_daily_mean": days.max(),
    }
    query = f"""SELECT year, {", ".join(figures)} FROM marts.air_yearly
                WHERE indicator = 'NO2' AND {FROM_CSV}"""
    assert_same(built, query, pd.DataFrame(figures))


def test_the_wind_rose(built, air):
    expected = air.WS10.groupby(rose_cells(air)).agg(["count", "sum"])
    query = """SELECT direction_deg, speed_from_ms, sum(hours), sum(speed_sum)
               FROM marts.air_wind_rose WHERE direction_deg IS NOT NULL GROUP BY 1, 2"""
    assert_same(built, query, expected)
    query = """SELECT direction_deg, sum(hours), sum(speed_sum) FROM marts.air_wind
               WHERE direction_deg IS NOT NULL GROUP BY 1"""
    assert_same(built, query, expected.groupby(level=0).sum())
    assert built.value("SELECT sum(hours) FROM marts.air_wind_rose") == int(air.WS10.count())


def test_the_pollution_rose(built, air):
    expected = air.PM10.groupby(rose_cells(air)).agg(["count", "mean", "max"])
    query = """SELECT direction_deg, speed_from_ms, sum(hours), sum(value_sum) / sum(hours),
                      max(maximum)
               FROM marts.air_pollution_rose
               WHERE indicator = 'PM10' AND direction_deg IS NOT NULL GROUP BY 1, 2"""
    assert_same(built, query, expected[expected["count"] > 0])


@pytest.mark.parametrize(("indicator", "trend"), [("CO", "no clear trend"), ("WS10", "falling")])
def test_the_trend_and_its_interval(built, air, indicator, trend):
    years = air[indicator].resample("MS").mean().to_numpy().reshape(4, 12)
    slopes = np.sort([(years[b] - years[a]) / (b - a) for a, b in combinations(range(4), 2)], None)
    # 12 seasons of 4 years give 72 slopes and a variance of 104, so the ranks 26 and 47.
    expected = [48, np.median(slopes), slopes[26 - 1], slopes[47 - 1], trend]
    query = f"""SELECT months, slope, slope_low, slope_high, trend FROM marts.air_trend
                WHERE indicator = '{indicator}'"""
    assert frame(built, query).iloc[0].tolist() == pytest.approx(expected)


def test_one_month_makes_no_trend(built):
    trends = "SELECT DISTINCT slope, trend FROM marts.air_trend WHERE station_id <> 8"
    assert built.rows(trends) == [(None, "insufficient data")]

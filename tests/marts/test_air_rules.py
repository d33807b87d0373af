"""Units, gaps and verdicts, on generated stations that each show one rule."""

import json
import shutil
from datetime import date

import pandas as pd
import pytest

from mage_project.datasets.air import units
from mage_project.samples import air
from mage_project.settings import PROJECT
from tests.marts.building import refresh
from tests.support import Wayhouse

REPLY, REPLY_WITH_NO_UNITS, CSV, CSV_WITH_NO_UNITS, GAPS, OZONE, SHORT_YEARS = range(101, 108)


def write_hours(folder, station, values):
    """A frame by UTC hours, as a CSV of the station."""
    path = folder / f"air_{station}_2000_all.csv"
    values.rename_axis("date").tz_localize("UTC").to_csv(path)
    return path


def hours(first, last, **values):
    return pd.DataFrame(values, pd.date_range(first, last, freq="h", inclusive="left"))


def with_high_days(values, column, level, days_by_year):
    """Eight hours in the middle of each year's first days."""
    for year, days in days_by_year.items():
        at = values.index
        is_high = (at.year == year) & (at.dayofyear <= days) & (at.hour >= 4) & (at.hour < 12)
        values.loc[is_high, column] = level
    return values


def write_files(folder):
    for station in (REPLY, REPLY_WITH_NO_UNITS):
        reply = air.reply([station], date(2024, 1, 1), date(2024, 1, 2), indicators=(3, 4, 6, 21))
        high = [row | {"value": "110"} for row in reply]
        (folder / f"reply_{station}.json").write_text(json.dumps(high))
        yield folder / f"reply_{station}.json"
    for station, particles in [(CSV, "PM10"), (CSV_WITH_NO_UNITS, "PM2.5")]:
        levels = dict.fromkeys(["NO2", "CO", "O3", particles], 110)
        yield write_hours(folder, station, hours("2023-12-31 22:00", "2024-01-02 22:00", **levels))
    spells = [("2023-01-02 22:00", "2023-01-26 04:00"), ("2023-03-05 22:00", "2023-03-29 01:00")]
    yield write_hours(folder, GAPS, pd.concat(hours(*spell, PM10=10) for spell in spells))
    ozone = hours("2019-12-31 22:00", "2022-12-31", O3=40)
    yield write_hours(
        folder, OZONE, with_high_days(ozone, "O3", 130, {2020: 10, 2021: 38, 2022: 30})
    )
    short = hours("2021-12-31 22:00", "2022-10-20", PM10=45, SO2=1, C6H6=6)
    yield write_hours(folder, SHORT_YEARS, with_high_days(short, "SO2", 351, {2022: 3}))


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("rules")
    wayhouse = Wayhouse(folder / "home", new_database())
    wayhouse.load("air", *write_files(folder))
    stored_before_units = (REPLY_WITH_NO_UNITS, CSV_WITH_NO_UNITS)
    wayhouse.rows(
        "UPDATE raw.air_readings SET unit = NULL WHERE station_id IN %s", stored_before_units
    )
    refresh(wayhouse, "air")
    return wayhouse


def readings(wayhouse, station):
    return wayhouse.rows(
        """SELECT DISTINCT indicator, value, unit, is_converted FROM marts.air_readings
           WHERE station_id = %s ORDER BY 1""",
        station,
    )


def verdicts(wayhouse, station, standard):
    rows = wayhouse.rows(
        """SELECT indicator, period, exceedances, verdict FROM marts.air_exceedances
           WHERE station_id = %s AND standard = %s""",
        station,
        standard,
    )
    return {row[:2]: row[2:] for row in rows}


def test_the_seed_has_the_units_that_the_readers_store():
    seed = pd.read_csv(PROJECT / "dbt" / "seeds" / "air_units.csv", index_col="indicator")
    assert seed.unit.to_dict() == units.IN_CSV
    assert seed.service_unit.dropna().to_dict() == units.IN_REPLIES


@pytest.mark.parametrize("station", [REPLY, REPLY_WITH_NO_UNITS])
def test_a_replys_gases_are_converted_or_of_unknown_unit(built, station):
    assert readings(built, station) == [
        ("CO", 110, None, False),
        ("NO2", 210.1, "µg/m³", True),
        ("O3", 220, "µg/m³", True),
        ("PM10", 110, "µg/m³", False),
    ]
    judged = verdicts(built, station, "EU")
    assert judged["NO2", "hour"] == (48, "exceeded")
    assert judged["CO", "8 hours"] == (None, "unknown unit")
    limits = """SELECT max(who_limit) FROM marts.air_daily
                WHERE station_id = %s AND indicator = 'CO' AND hours > 0"""
    assert built.value(limits, station) is None


@pytest.mark.parametrize("station", [CSV, CSV_WITH_NO_UNITS])
def test_a_saved_files_gases_stay_as_they_are(built, station):
    assert {row[1:] for row in readings(built, station)} == {
        (110, "mg/m³", False),
        (110, "µg/m³", False),
    }
    judged = verdicts(built, station, "EU")
    assert judged["NO2", "hour"] == (0, "insufficient data")
    assert judged["CO", "8 hours"] == (2, "exceeded")


def test_empty_days_and_months_have_rows_and_a_mean_needs_three_quarters(built):
    assert built.rows(
        "SELECT hours, mean FROM marts.air_monthly WHERE station_id = %s ORDER BY month", GAPS
    ) == [(558, 10), (0, None), (555, None)]
    assert built.rows(
        """SELECT count(*), min(day), max(day), count(*) FILTER (WHERE hours = 0 AND coverage = 0)
           FROM marts.air_daily WHERE station_id = %s""",
        GAPS,
    ) == [(90, date(2023, 1, 1), date(2023, 3, 31), 90 - 24 - 24)]


def test_ozone_is_judged_by_three_years(built):
    assert built.rows(
        """SELECT exceedances, mean_exceedances, years_averaged, verdict FROM marts.air_exceedances
           WHERE station_id = %s AND standard = 'EU' ORDER BY year""",
        OZONE,
    ) == [(10, 10, 1, "compliant"), (38, 24, 2, "compliant"), (30, 26, 3, "exceeded")]


def test_part_of_a_year_can_exceed_a_limit_but_never_comply(built):
    assert verdicts(built, SHORT_YEARS, "EU") == {
        ("PM10", "day"): (0, "insufficient data"),
        ("PM10", "year"): (None, "insufficient data"),
        ("C6H6", "year"): (None, "insufficient data"),
        ("SO2", "hour"): (24, "insufficient data"),
        ("SO2", "day"): (0, "insufficient data"),
    }
    stricter = verdicts(built, SHORT_YEARS, "EU 2030")
    assert stricter["SO2", "hour"] == (24, "exceeded")
    assert stricter["PM10", "day"] == (0, "insufficient data"), "45 is not over 45"


def test_changed_factors_units_and_thresholds_reach_stored_rows(built, tmp_path):
    """The last test of this warehouse, since it changes it."""
    project = shutil.copytree(PROJECT / "dbt", tmp_path / "dbt")
    for seed, old, new in [
        ("air_conversions", "O3,ppb,2.00", "O3,ppb,1"),
        ("air_units", "CO,mg/m³,", "CO,mg/m³,ppm"),
    ]:
        file = project / "seeds" / f"{seed}.csv"
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    built.values |= {"MART_PROJECT": str(project), "MART_VARIABLES": "air_coverage_for_a_year=0.75"}
    refresh(built, "air")
    assert {("CO", 127.6, "mg/m³", True), ("O3", 110, "µg/m³", True)} < {*readings(built, REPLY)}
    assert verdicts(built, REPLY, "EU")["CO", "8 hours"] == (2, "exceeded")
    judged = verdicts(built, SHORT_YEARS, "EU")
    assert (judged["C6H6", "year"], judged["SO2", "hour"]) == ((1, "exceeded"), (24, "compliant"))

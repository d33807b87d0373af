"""The decisions that the shipped transformers make."""

import json
import runpy
from datetime import UTC, date, datetime, timedelta

import polars as pl
import pytest

from mage_project.samples import air, pneuma, tolls, zones
from mage_project.samples.taxi import write_month
from mage_project.settings import PROJECT
from mage_project.utils.errors import WayhouseError
from tests.blocks.editing import add_block, transformer
from tests.parsing import parse

INDICATORS = (21, 23, 4, 3, 1, 6, 37, 41, 66)


def reply(folder, day, zeros=lambda indicator, hour: False, days=2):
    """Hour n of each series reads n + 1, but for the zeros."""
    start = datetime(day.year, day.month, day.day)
    rows = [
        {
            "measured": f"{start + timedelta(hours=hour):%F %T}",
            "value": "0" if zeros(indicator, hour) else str(hour + 1),
            "station": 8,
            "indicator": indicator,
        }
        for hour in range(24 * days)
        for indicator in INDICATORS
    ]
    (path := folder / "reply.json").write_text(json.dumps(rows))
    return path


def test_old_words_get_todays_codes_and_stay_beside_them(wayhouse, tmp_path):
    (file := tmp_path / "yellow_tripdata_2009-01.csv").write_text(
        "vendor_name,Trip_Pickup_DateTime,Payment_Type\n"
        "VTS,2009-01-04 02:52:00,Cash\nDDS,2009-01-04 02:53:00,NA \n1,2009-01-04 02:54:00,3\n"
    )
    wayhouse.load("taxi", file)
    assert wayhouse.rows(
        "SELECT vendor_id, vendor_text, payment_type, payment_text FROM raw.yellow_trips"
    ) == [(2, "VTS", 2, "Cash"), (None, "DDS", 5, "NA"), (1, None, 3, None)]


def test_zeros_for_missing_values_are_flagged_and_kept_as_sent(wayhouse, tmp_path):
    zeros = {(6, 2), (1, 3), (1, 4), *((21, hour) for hour in (10, 11, 12)), (66, 20)}
    wayhouse.load("air", reply(tmp_path, date(2024, 1, 10), lambda *at: at in zeros or at[1] == 29))
    assert wayhouse.count("raw.air_readings WHERE value = 0") == len(zeros) + 9
    true_zeros = "SELECT indicator FROM raw.air_readings WHERE value = 0 AND NOT is_missing"
    assert sorted(wayhouse.rows(true_zeros)) == [("SO2",), ("SO2",), ("TEMP",)]


def test_future_hours_are_filtered(wayhouse, tmp_path):
    now = datetime.now(UTC)
    days = air.reply([8], (now - timedelta(days=2)).date(), (now + timedelta(days=2)).date())
    (path := tmp_path / "reply.json").write_text(json.dumps(days))
    (entry,) = wayhouse.load("air", path)
    sent = parse("air", path).rows["measured_at"]
    assert wayhouse.value("SELECT max(measured_at) FROM raw.air_readings") <= datetime.now(UTC)
    assert 0 < (sent > datetime.now(UTC)).sum() <= entry.rows_filtered <= (sent > now).sum()


def test_a_reply_of_zeros_alone_is_refused(wayhouse, tmp_path):
    (entry,) = wayhouse.load("air", reply(tmp_path, date(2024, 1, 10), lambda *_: True))
    assert (entry.status, "only zeros" in entry.detail) == ("refused", True)


def test_what_the_zero_rule_would_cost_the_csv_years(real_data):
    """These figures are in docs/datasets.md."""
    flag_gaps = runpy.run_path(PROJECT / "transformers" / "transform_air.py")["flag_gaps"]
    readings = pl.concat(parse("air", path).rows for path in real_data.glob("air/csv/*.csv"))
    flagged = flag_gaps(readings.sort("measured_at")).filter(value=0)
    cost = flagged.group_by("indicator").agg(pl.col("is_missing").sum(), pl.len())
    assert {name: (lost, zeros) for name, lost, zeros in cost.rows() if lost} == {
        "PM10": (21, 32),
        "PM2.5": (257, 1296),
    }
    assert flagged.height == 4043


@pytest.mark.parametrize(
    ("dataset", "write", "spoiling", "words"),
    [
        (
            "taxi",
            lambda f: write_month(f, "green", trips=9),
            "pickup_at=data.pickup_at.shift()",
            "no pickup time",
        ),
        (
            "tolls",
            lambda f: tolls.write_delivery(f, passages=9),
            "row_id=1",
            "8 row ids are repeated",
        ),
        (
            "pneuma",
            lambda f: pneuma.write_recording(f, vehicles=1),
            "time_s=data.time_s.shift()",
            "have no time",
        ),
        ("zones", zones.write_lookup, "zone_id=data.zone_id.shift()", "has no id"),
        ("air", air.write_csv, "measured_at=data.measured_at.shift()", "have no time"),
    ],
)
def test_each_shipped_test_can_fail(dataset, write, spoiling, words, wayhouse, tmp_path):
    code = transformer(f"return data.assign({spoiling})")
    add_block(wayhouse, dataset, "spoil", code, f"parse_{dataset}")
    with pytest.raises(WayhouseError, match=f"block transform_{dataset} on .*{words}"):
        wayhouse.load(dataset, write(tmp_path))

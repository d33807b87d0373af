import json
from datetime import UTC, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mage_project.samples.taxi import write_month
from mage_project.utils.errors import Refused
from tests.parsing import parse

HEADER = "VendorID,lpep_pickup_datetime,lpep_dropoff_datetime,passenger_count,total_amount\n"
TRIP = "2,2024-01-05 08:00:00,2024-01-05 08:10:00,1,9.5"
NOON = datetime(2024, 1, 5, 12)


def write_parquet(path, **columns):
    pq.write_table(pa.table(columns), path)
    return path


@pytest.mark.parametrize("service", ["yellow", "green", "fhv", "fhvhv"])
def test_csv_and_parquet_give_the_same_trips_with_no_unknown_column(service, tmp_path):
    parquet, text = (
        parse("taxi", write_month(tmp_path, service, trips=1500, suffix=suffix))
        for suffix in (".parquet", ".csv.gz")
    )
    assert list(parquet.tables) == [f"{service}_trips"]
    assert parquet.rows.height == 1500
    assert parquet.rows.rows() == text.rows.select(parquet.rows.columns).rows()
    assert not parquet.notes | text.notes


def test_two_trips_alike_in_every_field_both_stay(wayhouse, tmp_path):
    (tmp_path / "a.csv").write_text(f"{HEADER}{TRIP}\n{TRIP}\n")
    wayhouse.load("taxi", tmp_path / "a.csv")
    assert wayhouse.count("raw.green_trips") == 2


def test_a_drop_off_in_3019_is_kept(wayhouse, tmp_path):
    (tmp_path / "a.csv").write_text(HEADER + TRIP.replace("2024-01-05 08:10", "3019-01-05 08:10"))
    wayhouse.run("load", "taxi", tmp_path / "a.csv", "--no-build")
    assert wayhouse.value("SELECT dropoff_at FROM raw.green_trips") == datetime(3019, 1, 5, 8, 10)


def test_a_column_has_one_type_whatever_each_month_gives_it(wayhouse, tmp_path):
    times = {"lpep_pickup_datetime": [NOON] * 2}
    write_parquet(tmp_path / "1.parquet", **times, ehail_fee=pa.nulls(2), PULocationID=[7.0, None])
    write_parquet(tmp_path / "2.parquet", **times, Ehail_fee=[0.0, 0.0], PULocationID=[8, 9])
    wayhouse.load("taxi", tmp_path / "*.parquet")

    columns = "ehail_fee, pickup_zone_id"
    trips = {(None, 7), (None, None), (0.0, 8), (0.0, 9)}
    assert set(wayhouse.rows(f"SELECT {columns} FROM raw.green_trips")) == trips
    assert set(wayhouse.lake_rows("green_trips", "typeof(ehail_fee), typeof(pickup_zone_id)")) == {
        ("DOUBLE", "SMALLINT")
    }


def test_surplus_commas_are_fine_and_a_surplus_value_is_a_reject(tmp_path):
    parsed = parse("taxi", tmp_path / "a.csv", f"{HEADER}{TRIP},,\n{TRIP},,7\n{TRIP},,\n")
    assert (parsed.rows.height, parsed.rejected_lines) == (2, [3])


def test_a_line_of_totals_is_no_trip(tmp_path):
    parsed = parse("taxi", tmp_path / "a.csv", f"{HEADER}{TRIP}\nTotal,,,1,9.5\n")
    assert (parsed.rows.height, parsed.rejected_lines) == (1, [3])


def test_2009s_names_words_and_coordinates_are_kept(tmp_path):
    path = write_parquet(
        tmp_path / "yellow_tripdata_2009-01.parquet",
        vendor_name=["VTS", "DDS", "CMT"],
        Trip_Pickup_DateTime=["2009-01-04 02:52:00"] * 3,
        Start_Lon=[-73.99, 0.0, None],
        Payment_Type=["Cas", "NA ", "Barter"],
        __index_level_0__=[4, 5, 6],
    )
    parsed = parse("taxi", path)
    columns = ["vendor_id", "vendor_text", "payment_type", "payment_text", "pickup_lon"]
    assert parsed.rows[columns].rows() == [
        (None, "VTS", None, "Cas", -73.99),
        (None, "DDS", None, "NA", 0.0),
        (None, "CMT", None, "Barter", None),
    ]
    assert not parsed.notes


def test_a_new_column_is_kept_and_the_user_told(wayhouse, tmp_path):
    path = write_parquet(
        tmp_path / "a.parquet",
        tpep_pickup_datetime=[NOON] * 2,
        request_source=['app "x"', None],
        new_fee=[float("nan"), 1.5],
    )
    (entry,) = wayhouse.load("taxi", path)
    assert "request_source is new" in entry.detail
    query = "SELECT other_fields->>'request_source', other_fields->'new_fee' FROM raw.yellow_trips"
    assert wayhouse.rows(query) == [('app "x"', None), (None, 1.5)]


def test_passengers_are_counted_as_zero_some_and_unknown(wayhouse, tmp_path):
    trips = (TRIP.replace(",1,", f",{count},") for count in ("0", "1", "2.0", "", "", ""))
    (tmp_path / "a.csv").write_text(HEADER + "\n".join(trips))
    output = wayhouse.run("load", "taxi", tmp_path / "a.csv", "--no-build")
    assert "1 with zero passengers, 2 with some passengers, 3 with unknown passengers" in output


def test_the_service_must_be_clear(tmp_path):
    with pytest.raises(Refused, match="name says yellow trips, but it has the columns of green"):
        parse("taxi", tmp_path / "yellow_tripdata_2024-01.csv", HEADER + TRIP)
    vague = "pickup_datetime,total_amount\n2024-01-05 08:00:00,5\n"
    with pytest.raises(Refused, match="--service"):
        parse("taxi", tmp_path / "a.csv", vague)
    assert list(parse("taxi", tmp_path / "a.csv", vague, services=("green",)).tables) == [
        "green_trips"
    ]


def test_columns_of_two_services_need_the_option(tmp_path):
    text = "tpep_pickup_datetime,trip_type\n2024-01-05 08:00:00,\n"
    with pytest.raises(Refused, match=r"green and of yellow.*--service"):
        parse("taxi", tmp_path / "a.csv", text)
    assert list(parse("taxi", tmp_path / "a.csv", services=("yellow",)).tables) == ["yellow_trips"]


def test_bigquerys_names_are_known(tmp_path):
    text = (
        "pickup_datetime,imp_surcharge,pickup_location_id,dropoff_location_id\n2019-01-05,1,8,9\n"
    )
    trips = parse("taxi", tmp_path / "a.csv", text, services=("green",)).rows
    assert trips["improvement_surcharge", "pickup_zone_id", "dropoff_zone_id"].rows() == [(1, 8, 9)]


def test_the_decimal_mark_comes_from_numbers_only(tmp_path):
    text = "lpep_pickup_datetime;trip_distance;{}\n2024-01-05 08:00:00;3.125;4,5\n"
    assert parse("taxi", tmp_path / "a.csv", text.format("extra")).rows["distance_mi"][0] == 3125
    with pytest.raises(Refused, match=r"line 2, trip_distance '3.125' is ambiguous.*--decimal"):
        parse("taxi", tmp_path / "a.csv", text.format("note"))
    assert parse("taxi", tmp_path / "a.csv", decimal="point").rows["distance_mi"][0] == 3.125


@pytest.mark.parametrize(
    ("name", "options", "day"),
    [
        ("green_tripdata_2017-04.csv", {}, datetime(2017, 4, 6)),
        ("trips_2017_06.csv", {}, datetime(2017, 6, 4)),
        ("a.csv", {"dates": "dmy"}, datetime(2017, 6, 4)),
    ],
)
def test_the_name_or_an_option_settles_day_and_month(name, options, day, tmp_path):
    text = "VendorID,lpep_pickup_datetime\n1,4/6/17 0:00\n"
    assert parse("taxi", tmp_path / name, text, **options).rows["pickup_at"].item() == day


@pytest.mark.parametrize("noon", ["2024-01-05T12:00:00Z", NOON.replace(tzinfo=UTC)])
def test_a_time_with_a_zone_is_asked_about(noon, tmp_path):
    path = write_parquet(tmp_path / "a.parquet", lpep_pickup_datetime=[noon])
    with pytest.raises(Refused, match="--timezone ignore"):
        parse("taxi", path)
    assert parse("taxi", path, timezone="ignore").rows.item() == NOON
    assert parse("taxi", path, timezone="convert").rows.item() == NOON.replace(hour=7)


def test_new_yorks_own_offset_needs_no_option(tmp_path):
    path = write_parquet(tmp_path / "a.parquet", lpep_pickup_datetime=["2024-01-05 12:00-05:00"])
    assert parse("taxi", path).rows.item() == NOON


def test_new_columns_of_lists_and_decimals_keep_their_values(tmp_path):
    new = {"via": [[4, 7]], "fee": [Decimal("1.5")]}
    path = write_parquet(tmp_path / "a.parquet", lpep_pickup_datetime=[NOON], **new)
    assert json.loads(parse("taxi", path).rows["other_fields"].item()) == {
        "via": [4, 7],
        "fee": 1.5,
    }

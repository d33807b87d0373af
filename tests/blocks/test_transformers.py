"""What a transformer returns is what is stored."""

import csv

import pytest

from mage_project.samples import pneuma, tolls
from mage_project.samples.taxi import write_month
from mage_project.storage.lake import writer
from mage_project.utils.errors import WayhouseError
from tests.blocks.editing import MINUTES, add_block, transformer, write_block

LEDGER = "SELECT rows_read, rows_loaded, rows_rejected, rows_filtered FROM meta.sources"


def test_a_template_block_on_the_real_month_reaches_the_marts(wayhouse, real_data):
    add_block(wayhouse, "taxi", "minutes", MINUTES, after="transform_taxi")
    output = wayhouse.run("load", "taxi", real_data / "taxi/green_tripdata_2024-01.parquet")

    assert "Got 56551 trips as a DataFrame\nTested 56039\n" in output
    assert "56,039 rows, 512 filtered" in output
    assert wayhouse.rows(LEDGER) == [(56_551, 56_039, 0, 512)]
    counts = "count(*), count(minutes), count(*) - count(passenger_count)"
    assert wayhouse.rows(f"SELECT {counts} FROM raw.green_trips") == [(56_039, 56_039, 3_415)]
    assert wayhouse.lake_rows("green_trips", counts) == [(56_039, 56_039, 3_415)]
    assert wayhouse.count("marts.taxi_trips") <= 56_039
    assert wayhouse.value("SELECT rows_filtered FROM marts.loads") == 512


@pytest.mark.parametrize("after", ["parse_taxi", "transform_taxi"])
def test_a_block_gets_one_whole_source_at_a_time_with_integers(after, wayhouse, months, capsys):
    code = transformer(
        "print(kwargs['source_name'], len(data), data['passenger_count'].dtype)",
        "return data.assign(trips_in_source=len(data))",
    )
    add_block(wayhouse, "taxi", "count_them", code, after)
    wayhouse.load("taxi", *months)
    assert "green_tripdata_2024-02 1200 Int64" in capsys.readouterr().out
    assert wayhouse.rows(
        "SELECT trips_in_source, count(*) FROM raw.green_trips GROUP BY 1 ORDER BY 1"
    ) == [
        (1200, 1200),
        (1500, 1500),
    ]


def test_a_block_that_changes_nothing_stores_the_same_rows(wayhouse, months):
    digest = "SELECT sum(hashtext(t::text)) FROM raw.green_trips t"
    wayhouse.load("taxi", *months)
    before = wayhouse.value(digest)
    add_block(wayhouse, "taxi", "same", transformer("return data"), "transform_taxi")
    assert [entry.status for entry in wayhouse.load("taxi", *months)] == ["replaced"] * 2
    assert wayhouse.value(digest) == before


def test_a_lazy_block_streams_a_source_of_many_row_groups_in_order(wayhouse, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "_ROW_GROUP_BYTES", 1)
    code = """
        import polars as pl

        @transformer
        def transform(trips: pl.LazyFrame):
            return trips.with_row_index("n").filter(pl.col("n") % 3 > 0).head(100_000)
    """
    write_block(wayhouse, "transform_taxi", code)
    wayhouse.load("taxi", write_month(tmp_path, "green", trips=190_000))
    kept = [n for n in range(190_000) if n % 3][:100_000]
    assert wayhouse.lake_rows("green_trips", "n") == [(n,) for n in kept]
    assert wayhouse.value("SELECT sum(n) FROM raw.green_trips") == sum(kept)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "return data['no_such_column']",
            "block faulty failed at line 3 (KeyError: 'no_such_column')",
        ),
        ("data.dropna()", "block faulty returned nothing, not a DataFrame"),
        (
            "return data.drop(columns='tip_amount')",
            "faulty cannot be stored: it lacks the column tip_amount",
        ),
        (
            "return data.assign(passenger_count=1.5)",
            "column passenger_count is smallint in the table, which cannot hold the 1.5 of row 1",
        ),
        (
            "return data.assign(rate_code=data.index * 40)",
            "faulty cannot be stored: its column rate_code is smallint in the table, which cannot "
            "hold the 32800 of row 821",
        ),
        ("return data.assign(dropoff_at=7)", "column dropoff_at is timestamp"),
        (
            "return data.assign(dropoff_at=data.dropoff_at.dt.tz_localize('UTC'))",
            "column dropoff_at is timestamp",
        ),
        ("return data.assign(note='a\\0b')", "column note is text"),
        ("return data.assign(other_fields='{oops')", "column other_fields is jsonb"),
        (
            "return data.assign(mixed=[1, 'a'] * (len(data) // 2))",
            "faulty cannot be stored: its column mixed has values of no one type",
        ),
        ("return data.assign(source_id=1)", "it has a column source_id"),
    ],
)
def test_a_fault_names_block_source_and_place_and_the_stored_version_stays(
    line, words, wayhouse, months
):
    wayhouse.load("taxi", months[0])
    add_block(wayhouse, "taxi", "faulty", transformer(line), "transform_taxi")
    add_block(wayhouse, "taxi", "harmless", transformer("return data"), "faulty")
    (entry,) = wayhouse.load("taxi", months[0])
    assert (entry.has_failed, entry.name) == (True, months[0].stem)
    assert words in entry.detail
    assert wayhouse.lake_rows("green_trips") == [(wayhouse.count("raw.green_trips"),)] == [(1500,)]
    assert wayhouse.leftovers() == []


def test_a_block_that_fails_on_one_source_lets_the_others_load(wayhouse, months):
    add_block(
        wayhouse,
        "taxi",
        "picky",
        transformer("1 / (len(data) - 1500)", "return data"),
        "parse_taxi",
    )
    output = wayhouse.run("load", "taxi", *months, "--no-build", exits=1)
    assert f"{months[0].name} failed: the block picky failed at line 3 (ZeroDivisionError" in output
    assert wayhouse.count("raw.green_trips") == 1200


def test_a_failing_test_sees_every_row_and_stops_the_run(wayhouse, months):
    test = "@test\ndef is_short(output):\n    assert len(output) < 1300, 'Too long.'\n"
    add_block(wayhouse, "taxi", "checked", transformer("return data") + test, "transform_taxi")
    words = f"test is_short of the block checked on {months[0].stem} failed at line 6 .*Too long"
    with pytest.raises(WayhouseError, match=words):
        wayhouse.load("taxi", *months)
    assert (wayhouse.count("meta.sources"), wayhouse.leftovers()) == (0, [])


def test_declared_columns_are_cast_and_new_ones_of_any_kind_are_added(wayhouse, months):
    code = transformer(
        "import pandas as pd",
        "data['passenger_count'] = data['passenger_count'].astype(float)",
        "data['fare_amount'], data['vendor_text'], data['trip_type'] = 7, 12, '2'",
        "data['band'] = pd.cut(data.index, [-1, 9, 10**6])",
        "data['kind'], data['is_long'], data['nothing'] = pd.Categorical(['a'] * 1500), True, None",
        "data['it\\'s \"odd\"; %s'] = data['pickup_at'].dt.date",
        "return data",
    )
    write_block(wayhouse, "transform_taxi", code)
    (entry,) = wayhouse.load("taxi", months[0])
    assert entry.status == "loaded", entry.detail
    columns = "fare_amount, vendor_text, trip_type, band, kind, is_long, nothing"
    assert wayhouse.rows(f"SELECT {columns} FROM raw.green_trips LIMIT 1") == [
        (7.0, "12", 2, "(-1, 9]", "a", True, None)
    ]
    assert (
        wayhouse.value('SELECT pg_typeof("it\'s ""odd""; %s")::text FROM raw.green_trips') == "date"
    )


@pytest.mark.parametrize(
    ("result", "loaded"), [("data[:0]", 0), ("data.loc[data.index.repeat(2)]", 3000)]
)
def test_a_source_may_end_with_no_rows_or_with_more(result, loaded, wayhouse, months):
    wayhouse.load("taxi", months[0])
    write_block(wayhouse, "transform_taxi", transformer(f"return {result}"))
    wayhouse.load("taxi", months[0])
    assert wayhouse.rows(LEDGER) == [(1500, loaded, 0, 1500 - loaded)]
    assert (
        wayhouse.lake_rows("green_trips") == [(wayhouse.count("raw.green_trips"),)] == [(loaded,)]
    )
    assert wayhouse.load("taxi", months[0])[0].status == "unchanged"


def test_results_of_another_shape_go_to_a_table_that_the_user_names(wayhouse, months):
    wayhouse.load("taxi", months[0])
    code = transformer(
        "return data.groupby('vendor_id', dropna=False).agg(trips=('pickup_at', 'size'))"
    )
    add_block(wayhouse, "taxi", "by_vendor", code, "transform_taxi")
    assert "--table" in wayhouse.load("taxi", months[0])[0].detail
    entries = wayhouse.load("taxi", *months, table="by_vendor")
    assert [entry.name for entry in entries] == [f"{m.stem}-in-by_vendor" for m in months]
    assert (
        wayhouse.value(
            "SELECT sum(trips) FROM raw.by_vendor WHERE vendor_id > 0 OR vendor_id IS NULL"
        )
        == 2700
    )
    assert wayhouse.count("raw.green_trips") == 1500


def test_a_track_with_no_point_left_counts_as_filtered(wayhouse, tmp_path):
    first = "data[data['track_id'] <= 2].groupby('track_id').head(5)"
    write_block(wayhouse, "transform_pneuma", transformer(f"return {first}"))
    wayhouse.load("pneuma", pneuma.write_recording(tmp_path, vehicles=5))
    assert wayhouse.rows(LEDGER) == [(5, 2, 0, 3)]
    assert [wayhouse.count(f"raw.pneuma_{name}") for name in ("tracks", "points")] == [2, 10]


def test_the_consolidated_csv_follows_the_transformer(wayhouse, tmp_path):
    code = transformer("return data[data['vehicle_type'] == 'VAN'].assign(fee='=2')")
    add_block(wayhouse, "tolls", "vans", code, "transform_tolls")
    (entry,) = wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=200))
    with (wayhouse.home / "staging" / entry.name / "transformed_data.csv").open() as file:
        rows = [(row["vehicle_type"], row["fee"]) for row in csv.DictReader(file)]
    assert rows == [("VAN", "'=2")] * wayhouse.count("raw.toll_passages") != []

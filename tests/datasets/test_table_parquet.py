"""Every type of Parquet and Arrow loads with its meaning, or is refused by its column's name."""

import json
import uuid
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest

from mage_project.utils.errors import Refused
from mage_project.utils.readers.any_header import any_header
from mage_project.utils.readers.tabular import open_tabular
from tests.parsing import parse

ID = uuid.UUID(int=2**100 + 7)
NOON = datetime(2024, 1, 5, 12)
COUNTS = pa.map_(pa.string(), pa.map_(pa.int8(), pa.float64()))
TYPES = [
    (pa.array([ID.bytes], pa.uuid()), "uuid", str(ID)),
    (pa.array(['{"a":1.10}'], pa.json_()), "jsonb", '{"a": 1.10}'),
    (pa.array([1], pa.int8()).cast(pa.bool8()), "boolean", True),
    (pa.array(np.array([1.5], np.float16)), "double precision", 1.5),
    (pa.array([2**32 - 1], pa.uint32()), "bigint", 2**32 - 1),
    (pa.array([Decimal("1.5")], pa.decimal32(4, 1)), "numeric(4,1)", Decimal("1.5")),
    (pa.array([Decimal("1.5")], pa.decimal256(30, 2)), "numeric(30,2)", Decimal("1.5")),
    (pa.array([Decimal(10**50 + 1)], pa.decimal256(60, 0)), "text", str(10**50 + 1)),
    (pa.array([NOON.date()], pa.date64()), "date", NOON.date()),
    (pa.array([time(1, 2, 3, 4)], pa.time64("ns")), "time", time(1, 2, 3, 4)),
    (pa.array([NOON], pa.timestamp("s")), "timestamp", NOON),
    (pa.array([NOON], pa.timestamp("ns", "+05:30")), "timestamptz", NOON.replace(tzinfo=UTC)),
    (pa.array([1], pa.timestamp("ns")), "text", "1970-01-01 00:00:00.000000001"),
    (pa.array([timedelta(minutes=90)], pa.duration("s")), "text", "PT1H30M"),
    (pa.array([b"ab"], pa.binary(2)), "bytea", b"ab"),
    (pa.array(["007"], pa.string_view()), "text", "007"),
    (pa.array([b"a"], pa.binary_view()), "bytea", b"a"),
    (pa.array([[("a", [(1, float("inf"))])]], COUNTS), "jsonb", '{"a": {"1": "Infinity"}}'),
    (pa.array([[1, 2]], pa.list_(pa.int8(), 2)), "jsonb", "[1, 2]"),
    (pa.array([{"d": Decimal("0.10"), "b": b"\0"}]), "jsonb", '{"d": 0.10, "b": "\\\\x00"}'),
    (pa.FixedShapeTensorArray.from_numpy_ndarray(np.ones((1, 2), int)), "jsonb", "[1, 1]"),
]
ONLY_IN_ARROW = [
    (pa.array([(1, 2, 3)], pa.month_day_nano_interval()), "text", "P1M2DT0.000000003S"),
    (pa.RunEndEncodedArray.from_arrays([1], ["a"]), "text", "a"),
    (pa.array([[1]], pa.list_view(pa.int8())), "jsonb", "[1]"),
    (pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array(["a"])]), "jsonb", '"a"'),
    (pa.array([Decimal(1200)], pa.decimal128(2, -2)), "numeric(4,0)", 1200),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "~a.parquet"


def from_duckdb(path, query, **options):
    with duckdb.connect() as connection:
        connection.sql(query).write_parquet(str(path))
    return parse("table", path, **options)


@pytest.mark.parametrize(
    ("write", "values", "sql_type", "value"),
    [(pq.write_table, *each) for each in TYPES]
    + [(pyarrow.feather.write_feather, *each) for each in TYPES + ONLY_IN_ARROW],
    ids=lambda each: str(getattr(each, "type", "")),
)
def test_a_type_keeps_its_meaning(write, values, sql_type, value, path):
    write(pa.table({"x": values}), path)
    parsed = parse("table", path)
    assert (parsed.types, parsed.rows["x"].to_list()) == ({"x": sql_type}, [value])


def test_postgresql_takes_all_of_them(wayhouse, path):
    pq.write_table(pa.table({f"c{n}": each[0] for n, each in enumerate(TYPES)}), path)
    wayhouse.load("table", path, table="things")
    assert wayhouse.rows("SELECT c0::text, pg_typeof(c0)::text, c1->>'a' FROM raw.things") == [
        (str(ID), "uuid", "1.10")
    ]


def test_what_pandas_keeps_in_the_metadata_is_read(path):
    columns = {
        "month": pd.period_range("2024-01", periods=2, freq="M"),
        "band": pd.cut([1, 7], [0, 5, 10]).astype("interval"),
        "kind": pd.Categorical(["a", "b"]),
    }
    pd.DataFrame(columns, pd.RangeIndex(2010, 2020, 5, name="year")).to_parquet(path)
    month, band, *others = parse("table", path).rows.row(1)
    assert (month, others) == ("2024-02", ["b", 2015])
    assert json.loads(band) == {"left": 5, "right": 10, "closed": "right"}


def test_duckdbs_intervals_are_read_and_its_variants_refused_by_name(path):
    assert from_duckdb(path, "SELECT INTERVAL '14 months 1.5 s' x").rows.item() == "P14M0DT1.5S"
    with pytest.raises(Refused, match="column anything cannot be read"):
        from_duckdb(path, "SELECT 1::VARIANT anything")


def test_sparks_times_keep_their_years(path):
    times = [datetime(9999, 12, 31), datetime(1500, 1, 1)]
    pq.write_table(pa.table({"x": times}), path, use_deprecated_int96_timestamps=True)
    assert parse("table", path).rows["x"].to_list() == times


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("DATE '2024-01-05'", "DATE 'infinity'"),
        ("DATE '2024-01-05'", "DATE '12000-01-01'"),
        ("TIMESTAMPTZ '2024-01-05'", "TIMESTAMPTZ '-infinity'"),
        ("TIMESTAMP_NS '2024-01-05'", "TIMESTAMP_NS 'infinity'"),
        ("TIME '10:00'", "TIME '24:00:00'"),
        ("[DATE '2024-01-05']", "[DATE 'infinity']"),
        ("{'a': '\\u0000'}", "{'a': chr(0)}"),
        ("'a'", "chr(0)"),
    ],
)
def test_a_value_that_cannot_be_stored_is_a_reject(good, bad, path):
    parsed = from_duckdb(path, f"FROM (VALUES (1, {good}), (2, {bad}), (3, NULL)) t(n, x)")
    assert (parsed.rows["n"].to_list(), parsed.rejected_lines) == ([1, 3], [2])
    assert parsed.rejects[0][1].startswith("x ")


def test_infinity_and_numbers_can_stand_for_no_value(path):
    query = "SELECT DATE 'infinity' x, -999::DOUBLE y, 1 z"
    assert from_duckdb(path, query, null="infinity,-999").rows.rows() == [(None, None, 1)]


def test_typed_values_go_into_the_tables_types(path):
    query = "SELECT 1.10 a, 2 b, DATE '2024-01-05' c, NULL::INT d, '8' e, TIMESTAMP '2024-01-05' f"
    known = {"a": "text", "b": "double precision", "c": "timestamp", "d": "date", "e": "bigint"}
    parsed = from_duckdb(path, query, known=known, types="f=date")
    assert parsed.types == known | {"f": "date"}
    assert parsed.rows.rows() == [("1.10", 2, datetime(2024, 1, 5), None, 8, date(2024, 1, 5))]


def test_a_long_text_that_every_row_repeats_comes_in_small_batches(path):
    texts = pa.DictionaryArray.from_arrays([0] * 10 + [1] * 20_000, ["a", "b" * 5000])
    pq.write_table(pa.table({"x": texts}), path, store_schema=False)
    heights = [rows.frame.height for rows in open_tabular(path, any_header).read({})]
    assert (sum(heights), max(heights) * 5000 < 40 * 2**20) == (20_010, True)


def test_a_flipped_bit_is_found_by_the_pages_checksum(path):
    table = pa.table({"x": ["a harmless value"]})
    pq.write_table(table, path, compression="none", write_page_checksum=True)
    with pytest.raises(Refused, match="damaged"):
        parse("table", path, path.read_bytes().replace(b"harmless", b"harmlesr", 1))

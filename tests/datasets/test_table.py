from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mage_project.storage.postgres.tables.parts import ROWS_FOR_A_PART
from mage_project.utils.errors import WayhouseError


def load(wayhouse, path, text, table="things"):
    path.write_text(text, encoding="utf-8")
    (entry,) = wayhouse.load("table", path, table=table)
    return entry


def columns(wayhouse, table="things"):
    query = """SELECT column_name, udt_name FROM information_schema.columns
               WHERE table_name = %s AND column_name <> 'source_id' ORDER BY ordinal_position"""
    return dict(wayhouse.rows(query, table))


def test_names_and_values_are_kept(wayhouse, tmp_path):
    text = (
        'type,order,1st,MixedCase,"a ""b""; 100%",xmin,source_id,\n00501,1,"2\nlines",NA,=1,2,3,\n'
    )
    entry = load(wayhouse, tmp_path / "a.csv", text)
    assert list(columns(wayhouse)) == [
        *["type", "order", "1st", "MixedCase", 'a "b"; 100%'],
        *["xmin_2", "source_id_2"],
    ]
    assert wayhouse.rows("SELECT * FROM raw.things")[0][:5] == ("00501", 1, "2\nlines", "NA", "=1")
    assert "xmin is stored as xmin_2" in entry.detail


def test_types_hold_for_the_whole_file(wayhouse, tmp_path):
    usual = "1,1,1,true,2024-01-05,2024-01-05,2024-01-05T10:00:00Z,1,,01/02/2024,1.2.10\n"
    last = "-3000000000,1.5,none,FALSE,2024-01-06,2024-01-06 10:00,2024-01-05 10:00+02:00,"
    text = "a,b,c,d,e,f,g,h,i,j,k\n" + usual * 150_000 + last + f"{10**20},,03/04/2024,1.3.11\n"
    entry = load(wayhouse, tmp_path / "a.csv", text)
    assert list(columns(wayhouse).values()) == [
        *["int8", "float8", "text", "bool", "date", "timestamp", "timestamptz"],
        *["text"] * 4,
    ]
    assert wayhouse.count("raw.things") == 150_001
    assert "j stays text" in entry.detail


def test_parquet_keeps_its_types(wayhouse, tmp_path):
    row = {
        "small": (7, pa.int8()),
        "huge": (2**64 - 1, pa.uint64()),
        "money": (Decimal("1.10"), pa.decimal128(9, 2)),
        "single": (7.88, pa.float32()),
        "day": (date(2024, 1, 5), pa.date32()),
        "clock": (time(10, 30), pa.time32("s")),
        "instant": (datetime(2024, 1, 5, tzinfo=UTC), pa.timestamp("ms", "Europe/Tallinn")),
        "word": (" a ", pa.dictionary(pa.int8(), pa.string())),
        "nested": ([{"x": 1}], pa.list_(pa.struct([("x", pa.int8())]))),
        "nothing": (None, pa.null()),
    }
    table = pa.table({name: pa.array([value], kind) for name, (value, kind) in row.items()})
    table = table.append_column("span", [[timedelta(hours=1)]]).append_column("bytes", [[b"\0"]])
    pq.write_table(table, tmp_path / "a.parquet")
    (entry,) = wayhouse.load("table", tmp_path / "a.parquet", table="things")
    assert entry.status == "loaded", entry.detail
    ((*stored, span, blob, _),) = wayhouse.rows("SELECT * FROM raw.things")
    assert (stored, span, bytes(blob)) == ([value for value, _ in row.values()], "PT1H", b"\0")


def test_another_file_adds_rows_and_columns_and_a_clash_is_refused(wayhouse, tmp_path):
    load(wayhouse, tmp_path / "a.csv", "n,code\n1,007\n")
    load(wayhouse, tmp_path / "b.csv", "code,n,new\n8,2.5,x\n")
    load(wayhouse, tmp_path / "c.csv", "n,code\n3,\n")
    clash = load(wayhouse, tmp_path / "d.csv", "n,code\nfour,1\n")
    assert wayhouse.rows("SELECT n, code, new FROM raw.things ORDER BY n") == [
        (1, "007", None),
        (2.5, "8", "x"),
        (3, None, None),
    ]
    assert (clash.status, "line 2: n 'four' is not" in clash.detail) == ("refused", True)


def test_one_file_goes_once_into_each_table_and_unload_drops_the_table(wayhouse, tmp_path):
    first, again, other = (load(wayhouse, tmp_path / "a.csv", "a,b\n1,2\n", t) for t in "xxy")
    assert (first.status, again.status, other.status) == ("loaded", "unchanged", "loaded")
    wayhouse.unload(first.name)
    assert (columns(wayhouse, "x"), wayhouse.count("raw.y")) == ({}, 1)


@pytest.mark.parametrize("name", ["yellow_trips", "raw.Taxi_Zones", "rejects", "", "a\0", "x" * 64])
def test_wayhouses_own_tables_and_impossible_names_are_refused(name, wayhouse, tmp_path):
    with pytest.raises(WayhouseError, match="table"):
        load(wayhouse, tmp_path / "a.csv", "a,b\n1,2\n", name)


def test_a_table_that_wayhouse_did_not_make_is_left_alone(wayhouse, tmp_path):
    load(wayhouse, tmp_path / "a.csv", "a,b\n1,2\n")
    wayhouse.rows("CREATE TABLE raw.mine AS SELECT 5 AS a")
    assert load(wayhouse, tmp_path / "a.csv", "a,b\n1,2\n", "mine").status == "refused"
    assert wayhouse.rows("SELECT * FROM raw.mine") == [(5,)]


@pytest.mark.parametrize("name", ['x"; DROP SCHEMA raw CASCADE; --', "../../out", "a=b%s{0}"])
def test_odd_names_stay_text(name, wayhouse, tmp_path):
    entry = load(wayhouse, tmp_path / '=it\'s; "odd" [1].csv', "a,b\n1,2\n", name)
    assert (entry.status, list(columns(wayhouse, name))) == ("loaded", ["a", "b"])
    (file,) = tmp_path.rglob("*.parquet")
    assert file.parents[2] == wayhouse.home / "lake"
    wayhouse.unload(entry.name)
    assert not list(tmp_path.rglob("*.parquet"))


def test_large_files_that_fill_different_columns_read_as_one_table(wayhouse, tmp_path):
    nothing, numbers = pa.nulls(ROWS_FOR_A_PART, pa.int64()), pa.repeat(2, ROWS_FOR_A_PART)
    for number, (a, b) in enumerate([(nothing, nothing), (nothing, numbers), (numbers, numbers)]):
        pq.write_table(pa.table({"a": a, "b": b}), tmp_path / f"{number}.parquet")

    entries = wayhouse.load("table", tmp_path / "*.parquet", table="things")

    query = "SELECT source_id, a, b, count(*) FROM raw.things GROUP BY 1, 2, 3 ORDER BY 2, 3"
    assert wayhouse.rows(query) == [
        (entries[2].source_id, 2, 2, ROWS_FOR_A_PART),
        (entries[1].source_id, None, 2, ROWS_FOR_A_PART),
        (entries[0].source_id, None, None, ROWS_FOR_A_PART),
    ]

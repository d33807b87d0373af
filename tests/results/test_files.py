"""`sql -o`: what other programs read from the files."""

import json
import resource
import signal
import stat
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio
import pytest
import shapely
from python_calamine import CalamineWorkbook

from mage_project.storage.postgres.query import run_query
from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers import ENDINGS, drafting, workbook, write_result
from tests.support import wait_until

EVERY_TYPE = r"""
    CREATE TABLE t AS SELECT 9007199254740993 AS id, 1.50::numeric(8, 2) AS fare, 1 / 8.0 AS share,
        0.1::float8 AS speed, true AS paid, '007' AS zip, date '2024-02-29' AS day,
        time '12:00:01' AS clock, timestamp '2024-01-01 10:00:00.5' AS seen,
        timestamptz '2024-01-01 10:00+02' AS sent, interval '1 day -02:00' AS took,
        '{"a": [1, null]}'::jsonb AS extra, ARRAY['a,b', 'NULL', NULL, '', 'q"\'] AS tags,
        37.98::float8 AS lat, 23.72::float8 AS lon;
    INSERT INTO t DEFAULT VALUES;
    TABLE t"""
SQUARE = {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1.123456789012], [0, 0]]]}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def write(wayhouse, folder):
    def write(query, name):
        with (
            wayhouse.database.session() as cursor,
            drafting(folder / name) as draft,
            run_query(cursor, query) as answer,
        ):
            write_result(answer.columns, answer.batches, draft)
        return folder / name

    return write


def cells(path):
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False)


def test_parquet_keeps_types(write):
    table = pq.read_table(file := write(EVERY_TYPE, "a.parquet"))
    first, nulls = table.to_pylist()
    assert [*first.values()] == [
        *(9007199254740993, Decimal("1.50"), Decimal("0.125"), 0.1, True, "007", date(2024, 2, 29)),
        *(time(12, 0, 1), datetime(2024, 1, 1, 10, 0, 0, 500_000)),
        *(datetime(2024, 1, 1, 8, tzinfo=UTC), timedelta(hours=22), '{"a": [1, null]}'),
        *(["a,b", "NULL", None, "", 'q"\\'], 37.98, 23.72),
    ]
    assert set(nulls.values()) == {None}
    assert table.schema.field("fare").type == pa.decimal128(8, 2)
    assert pl.read_parquet(file)["extra"][0] == first["extra"]
    assert duckdb.read_parquet(str(file)).project("typeof(extra)").fetchall()[0] == ("JSON",)


def test_a_type_suits_the_last_row_too(write, capsys):
    query = """
        SELECT CASE n WHEN 30000 THEN -12345678901234567890.000001 ELSE n END AS amount,
               CASE n WHEN 30000 THEN 'infinity' ELSE date '2024-01-01' END AS until,
               CASE n WHEN 30000 THEN n END AS late, n AS late
        FROM generate_series(1, 30000) AS n"""
    rows = pq.read_table(write(query, "a.parquet")).to_pylist()
    assert rows[0] == {"amount": 1, "until": "2024-01-01", "late": None, "late_2": 1}
    assert [*rows[-1].values()][:3] == [Decimal("-12345678901234567890.000001"), "infinity", 30000]
    assert (len(rows), capsys.readouterr().out.count("until is given as text")) == (30000, 1)


def test_a_workbook_keeps_types(write):
    assert cells(write(EVERY_TYPE, "a.xlsx"))[1][:11] == [
        *("9007199254740993", 1.5, 0.125, 0.1, True, "007", date(2024, 2, 29), time(12, 0, 1)),
        *(datetime(2024, 1, 1, 10, 0, 0, 500_000), datetime(2024, 1, 1, 8), timedelta(hours=22)),
    ]


def test_text_stays_text_in_a_workbook(write):
    texts = ["=1+1", "{=A1}", "+49", "1e5", "https://example.org", "<r>a & b</r>", " ž ", "_x0041_"]
    query = f"""SELECT unnest(ARRAY{texts}) AS "=A1", date '1899-12-31' AS day"""
    assert cells(write(query, "a.xlsx")) == [["=A1", "day"], *([t, "1899-12-31"] for t in texts)]


def test_what_a_workbook_would_cut_is_refused(write, folder, monkeypatch):
    with pytest.raises(WayhouseError, match="holds 1,048,575 rows"):
        write("SELECT generate_series(1, 1048576)", "a.xlsx")
    with pytest.raises(WayhouseError, match="32,767 characters, and note has"):
        write("SELECT repeat('a', 32768) AS note", "a.xlsx")
    assert [*folder.iterdir()] == []
    monkeypatch.setattr(workbook, "MOST_ROWS", 50)
    assert cells(write("SELECT generate_series(1, 50)", "a.xlsx"))[-1] == [50]


def test_geojson_keeps_types(write):
    text = write(EVERY_TYPE, "a.geojson").read_text()
    first, nulls = json.loads(text)["features"]
    assert first["geometry"] == {"type": "Point", "coordinates": [23.72, 37.98]}
    expected = {"id": 9007199254740993, "fare": 1.5, "zip": "007", "extra": {"a": [1, None]}}
    assert {name: first["properties"][name] for name in expected} == expected
    assert first["properties"]["sent"] == "2024-01-01T08:00:00+00:00"
    assert {nulls["geometry"], *nulls["properties"].values()} == {None}


def test_a_geopackage_keeps_types(write):
    layer, table = pyogrio.read_arrow(write(EVERY_TYPE, "stops.gpkg"))
    first, nulls = table.to_pylist()
    assert (layer["crs"], layer["geometry_type"]) == ("EPSG:4326", "Point")
    assert shapely.from_wkb(first["geom"]) == shapely.Point(23.72, 37.98)
    assert [*first.values()][:7] == [
        9007199254740993,
        1.5,
        0.125,
        0.1,
        True,
        "007",
        date(2024, 2, 29),
    ]
    assert first["sent"] == datetime(2024, 1, 1, 8, tzinfo=UTC)
    assert first["seen"].replace(tzinfo=None) == datetime(2024, 1, 1, 10, 0, 0, 500_000)
    assert set(nulls.values()) == {None}


@pytest.mark.parametrize("ending", [".geojson", ".gpkg"])
def test_shapes_are_found_in_any_column_and_row(write, ending):
    query = f"""
        SELECT 7 AS fid, 1 AS geom, '{{"a": 1}}'::jsonb AS notes, 5 AS lat, 5 AS lon,
               CASE n WHEN 500 THEN '{json.dumps(SQUARE)}'::jsonb END AS outline
        FROM generate_series(1, 500) AS n"""
    layer, _, shapes, values = pyogrio.raw.read(write(query, f"a{ending}"))
    assert [*layer["fields"]] == ["fid", "geom", "notes", "lat", "lon"]
    assert shapely.from_wkb(shapes[-1]) == shapely.geometry.shape(SQUARE)
    assert (shapes[0], [*values[0]]) == (None, [7] * 500)


@pytest.mark.parametrize("ending", [".geojson", ".gpkg"])
@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("1 AS n", "needs a column of GeoJSON"),
        ("1 AS a_lat, 1 AS a_lon, 2 AS b_lat, 2 AS b_lon", "a_lon and a_lat; b_lon and b_lat"),
        ("4200000 AS lat, 480000 AS lon", "480000, 4200000 in lon and lat is not"),
        ("""'{"type": "Point"}'::jsonb AS geometry""", "not a GeoJSON geometry"),
    ],
)
def test_a_map_does_not_guess(write, ending, columns, cause):
    with pytest.raises(WayhouseError, match=cause):
        write(f"SELECT {columns}", f"a{ending}")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_file_is_replaced_whole_or_not_at_all(write, folder, ending):
    file = write("SELECT 1 AS lat, 2 AS lon WHERE false", f"a{ending}")
    file.chmod(0o600)
    before = file.read_bytes()
    with pytest.raises(WayhouseError, match="division by zero"):
        write("SELECT 1 / (500 - n) AS lat, 2 AS lon FROM generate_series(1, 500) n", file.name)
    assert ([*folder.iterdir()], file.read_bytes()) == ([file], before)
    assert write("SELECT 1 AS lat, 2 AS lon", file.name).read_bytes() != before
    assert ([*folder.iterdir()], stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)


def test_the_command_writes_what_a_pipe_gets(wayhouse, folder):
    query = "SELECT -1.50 AS n, '=ž' AS text"
    assert "Wrote 1 row to" in wayhouse.run("sql", query, "-o", folder / "A.CSV")
    assert (folder / "A.CSV").read_text("utf-8") == wayhouse.run("sql", query)
    assert ".csv, .parquet" in wayhouse.run("sql", query, "-o", folder / "a.xls", exits=1)
    assert "no folder" in wayhouse.run("sql", query, "-o", folder / "no" / "a.csv", exits=1)


def test_nothing_is_changed_when_the_file_is_not_written(wayhouse, folder):
    wayhouse.rows("CREATE TABLE t AS SELECT 1 AS n")
    assert "no rows" in wayhouse.run("sql", "DELETE FROM t", "-o", folder / "a.csv", exits=1)
    wayhouse.run("sql", "DELETE FROM t RETURNING n", "-o", folder / "a.geojson", exits=1)
    assert wayhouse.count("t") == 1


@pytest.mark.parametrize("ending", [".xlsx", ".gpkg"])
def test_a_file_that_does_not_fit_is_not_left(wayhouse, folder, ending):
    def limit_files():  # enough for a GeoPackage's rows, but not for its index
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    query = "SELECT n, n / 200.0 AS lat, 1 AS lon FROM generate_series(1, 15000) AS n"
    said = wayhouse.run("sql", query, "-o", folder / f"a{ending}", exits=1, preexec_fn=limit_files)
    assert ("cannot be written" in said, [*folder.iterdir()]) == (True, [])


def test_real_zones_come_out_as_they_went_in(wayhouse, write, real_data):
    wayhouse.load("zones", real_data / "taxi" / "taxi_zones.geojson")
    stored = wayhouse.rows("SELECT geometry::text FROM raw.taxi_zone_shapes ORDER BY 1")
    for name in ("gpkg_zones.gpkg", "zones.geojson"):
        file = write("SELECT * FROM raw.taxi_zone_shapes ORDER BY geometry::text", name)
        shapes = shapely.from_wkb(pyogrio.raw.read(file)[2])
        assert [*shapes] == [shapely.from_geojson(text) for (text,) in stored]
    assert len(stored) > 200


def test_a_stopped_command_leaves_no_file(wayhouse, folder):
    process = wayhouse.start("sql", "SELECT generate_series(1, 1e8)", "-o", folder / "a.parquet")
    wait_until(lambda: [*folder.glob("*/spool")])
    process.send_signal(signal.SIGTERM)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, [*folder.iterdir()]) == (1, [])

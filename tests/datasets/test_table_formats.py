"""JSON, workbooks, map layers and folders of part files as tables."""

import json
import shutil
from datetime import date, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio.raw
import pytest
import shapely
import xlsxwriter

from mage_project.utils.errors import Refused
from tests.parsing import parse

RECORDS = [
    '{"id": 1, "code": "12", "fee": 1.5, "day": "2024-03-01", "tags": {"x": 0.10}}',
    '{"id": 2, "code": "13", "fee": 2, "late": true}',
]


@pytest.mark.parametrize(
    "text",
    ["\n".join(RECORDS), f"[{','.join(RECORDS)}]", f'{{"n": 2,\n"data": [{",".join(RECORDS)}]}}'],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_has_a_column_for_each_key(text, encoding, tmp_path):
    parsed = parse("table", tmp_path / "a.json", text.encode(encoding))
    assert parsed.rows.rows() == [
        (1, "12", 1.5, date(2024, 3, 1), '{"x": 0.10}', None),
        (2, "13", 2, None, None, True),
    ]
    assert parsed.types["tags"] == "jsonb"


def test_a_bad_line_of_json_is_a_reject_and_a_cut_one_refuses_the_file(tmp_path):
    bad = ['{"id": ', "[1]", r'{"tags": ["\u0000"]}', r'{"code": "\ud800"}', "[" * 5000]
    parsed = parse("table", tmp_path / "a.jsonl", "\n".join([RECORDS[0], *bad, RECORDS[1]]))
    assert [(line, text) for line, _, text in parsed.rejects] == list(enumerate(bad, 2))
    with pytest.raises(Refused, match="cut off in the middle of line 2"):
        parse("table", tmp_path / "a.jsonl", "\n".join(RECORDS)[:-4])


def test_json_below_a_comment_or_as_pandas_saves_it_has_its_rows(tmp_path):
    for text in ('// May\n{"a": 1}\n{"a": 2}\n', pd.DataFrame({"a": [1, 2]}).to_json()):
        assert parse("table", tmp_path / "a.txt", text).rows.to_dicts() == [{"a": 1}, {"a": 2}]


def test_one_of_several_lists_in_json_must_be_chosen(tmp_path):
    text = '{"stops": [{"a": 1}], "routes": [{"b": 2}]}'
    with pytest.raises(Refused, match="'stops', 'routes' with --sheet"):
        parse("table", tmp_path / "a.json", text)
    assert parse("table", tmp_path / "a.json", sheet="routes").rows.to_dicts() == [{"b": 2}]


def test_geojson_gives_its_properties_and_geometry(tmp_path):
    point = {"type": "Point", "coordinates": [26.7, 58.4]}
    feature = {"type": "Feature", "id": 4, "properties": {"name": "Elm"}, "geometry": point}
    text = json.dumps({"type": "FeatureCollection", "features": [feature]})
    assert parse("table", tmp_path / "a.geojson", text).rows.to_dicts() == [
        {"name": "Elm", "id": 4, "geometry": json.dumps(point)}
    ]


def write_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 2, row)
    return path


def test_a_sheet_is_read_below_its_title_with_its_cells_types(tmp_path):
    rows = [
        ["Counts in May"],
        [],
        ["code", "day", "at", "fee", "n"],
        ["1.10", date(2024, 5, 2), datetime(2024, 5, 2, 8, 30), 1.234, 3],
        ["12", date(2024, 5, 3), datetime(2024, 5, 3), 2, "-"],
        ["13", date(2024, 5, 4), None, None, None],
    ]
    path = write_workbook(tmp_path / "a.xlsx", Empty=[], May=rows)
    parsed = parse("table", path, known={"n": "bigint"})
    assert parsed.rows.columns == rows[2]
    assert parsed.rows.rows() == [tuple(rows[3]), tuple(rows[5])]
    assert parsed.rejected_lines == [6]
    assert "its table starts below a title: Counts in May" in parsed.notes


def test_one_of_several_sheets_must_be_chosen(tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", May=[["a"], [1]], June=[["b"], [2]])
    for sheet in (None, "July"):
        with pytest.raises(Refused, match="'May', 'June' with --sheet"):
            parse("table", path, sheet=sheet)
    assert parse("table", path, sheet="june").rows.to_dicts() == [{"b": 2}]
    with pytest.raises(Refused, match="cut off"):
        parse("table", path, path.read_bytes()[:-30])


def test_a_datasets_file_may_be_a_workbook(tmp_path):
    trip = [datetime(2024, 1, 5, 8), 1.125]
    path = write_workbook(
        tmp_path / "a.xlsx", Trips=[["lpep_pickup_datetime", "trip_distance"], trip]
    )
    assert parse("taxi", path).rows.rows() == [tuple(trip)]


def write_layer(path, **options):
    """One point at 27 E on the equator, in the metres of UTM zone 35."""
    path.parent.mkdir(exist_ok=True)
    point = np.array([shapely.Point(500_000, 0).wkb], object)
    fields = [np.array(["Šilų"], object), np.array([7])]
    pyogrio.raw.write(
        path, point, fields, ["name", "n"], geometry_type="Point", crs="EPSG:32635", **options
    )
    return path


@pytest.mark.parametrize("name", ["a!b.gpkg", "a.shp", "a.zip"])
def test_a_map_layer_has_its_geometry_in_degrees(name, tmp_path):
    written = write_layer(tmp_path / "in" / ("a.gpkg" if "gpkg" in name else "a.shp"))
    path = written if name == "a.zip" else written.rename(written.with_name(name))
    if name == "a.zip":
        shutil.make_archive(tmp_path / "a", "zip", path.parent)
        path = tmp_path / name
    parsed = parse("table", path)
    assert parsed.types == {"name": "text", "n": "bigint", "geometry": "jsonb"}
    assert parsed.rows.row(0)[:2] == ("Šilų", 7)
    assert json.loads(parsed.rows["geometry"].item())["coordinates"] == pytest.approx([27, 0])


def test_a_shapefile_needs_its_other_files_and_a_known_encoding(tmp_path):
    path = write_layer(tmp_path / "a.shp", encoding="cp1257")
    assert parse("table", path).rows["name"].item() == "Šilų"
    path.with_suffix(".cpg").unlink()
    with pytest.raises(Refused, match="--encoding"):
        parse("table", path)
    assert parse("table", path, encoding="cp1257").rows["name"].item() == "Šilų"
    path.with_suffix(".dbf").unlink()
    with pytest.raises(Refused, match=r"lacks its \.dbf"):
        parse("table", path)


def test_a_folder_of_parts_is_one_table_with_its_folders_as_columns(tmp_path):
    rows = {"n": [1, 2, 3], "area": ["a/b", "c", None], "year": [2023, 2024, 2024]}
    pq.write_to_dataset(pa.table(rows), tmp_path / "t", ["area", "year"])
    assert parse("table", tmp_path / "t").rows.sort("n").to_dict(as_series=False) == rows


def test_parts_may_differ_in_their_columns(tmp_path):
    pq.write_table(pa.table({"n": [1], "fee": pa.nulls(1)}), tmp_path / "part-0.parquet")
    pq.write_table(pa.table({"Fee": [2], "n": [0.5], "x": ["a"]}), tmp_path / "part-1.parquet")
    assert parse("table", tmp_path).rows.rows() == [(1, None, None), (0.5, 2, "a")]


def test_text_parts_settle_each_others_dates_and_a_reject_names_its_part(tmp_path):
    parts = ["n,day\n1,02/03/2024\n", "", "n,day\n2,13/03/2024\n3,4,5\n"]
    for number, text in enumerate(parts):
        (tmp_path / f"part-0000{number}.csv").write_text(text)
    parsed = parse("table", tmp_path)
    assert parsed.rows["day"].to_list() == [date(2024, 3, 2), date(2024, 3, 13)]
    assert parsed.rejects == [(3, "part-00002.csv: 3 fields where 2 are expected", "3,4,5")]


@pytest.mark.parametrize(
    ("log", "name"), [("_delta_log/0.json", "Delta"), ("metadata/v1.metadata.json", "Iceberg")]
)
def test_a_table_with_a_log_is_refused_by_name(log, name, tmp_path):
    pq.write_table(pa.table({"n": [1]}), tmp_path / "part-0.parquet")
    (tmp_path / log).parent.mkdir()
    (tmp_path / log).write_text("{}")
    with pytest.raises(Refused, match=name):
        parse("table", tmp_path)

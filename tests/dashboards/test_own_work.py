"""An analyst's own charts, queries and tables."""

import pytest
from playwright.sync_api import expect

from mage_project.storage.postgres.tables import parts
from tests.dashboards.visitor import PATIENCE_MS

pytestmark = pytest.mark.system


def test_sql_lab_numbers_its_rows_and_obeys_their_limit(visitor, loaded):
    page, query = visitor.page, "SELECT name FROM meta.sources ORDER BY name LIMIT 3"
    names = [name for (name,) in loaded.rows(query)]
    visitor.run_in_sql_lab(query)
    cells = page.locator(".ag-cell")
    expect(cells).to_have_count(6, timeout=PATIENCE_MS)
    assert sorted(cells.all_inner_texts()) == sorted(["1", "2", "3", *names])
    rows = visitor.download(page.locator("[data-test=export-csv-button]"))
    assert [row["name"] for row in rows] == names

    [database] = visitor.api("GET", "database/")["result"]
    checked = visitor.api("POST", f"database/{database['id']}/validate_sql/", sql=query)
    assert "no SQL validator" in str(checked)  # so the editor marks nothing
    for ending, count in {"LIMIT 0": 0, "FETCH FIRST 2 ROWS ONLY": 2, "LIMIT 5000": 1000}.items():
        assert len(visitor.sql(f"SELECT * FROM raw.air_readings {ending}")["data"]) == count, ending
    assert visitor.sql("SELECT '{{1,2}} {# #}' AS text")["data"] == [{"text": "{{1,2}} {# #}"}]


def test_a_table_can_be_charted_as_soon_as_it_is_loaded(visitor, loaded, tmp_path, monkeypatch):
    def datasets():
        found = visitor.api("GET", "dataset/?q=(page_size:100)")["result"]
        return {d["schema"]: d["id"] for d in found if d["table_name"].startswith("docks")}

    def columns(schema):
        described = visitor.api("GET", f"dataset/{datasets()[schema]}")["result"]
        return {column["column_name"] for column in described["columns"]}

    def load(name, text):
        (tmp_path / name).write_text(text)
        return loaded.load("table", tmp_path / name, table="docks", key="id")[0].source.name

    monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 2)
    assert datasets() == {}
    sources = [load("monday.csv", "id,bikes\n1,5\n2,7\n3,9\n")]
    try:
        page = visitor.page
        page.goto(f"{visitor.url}/chart/add")
        page.get_by_role("combobox", name="Dataset").fill("docks")
        offered = page.locator(".ant-select-item-option", has_text="docks")
        expect(offered).to_have_count(2, timeout=PATIENCE_MS)
        assert columns("raw") == {"id", "bikes", "source_id"}

        sources.append(load("tuesday.csv", "id,bikes,street\n3,1,Riia\n4,2,Turu\n"))
        assert "street" in columns("marts")
        page.goto(
            f"{visitor.url}/explore/?datasource_type=table&datasource_id={datasets()['marts']}"
        )
        page.get_by_text("Raw records").click()
        column = page.locator("[data-test=DatasourcePanelDragOption]", has_text="bikes")
        column.drag_to(page.get_by_text("Drop columns here or click").filter(visible=True).first)
        page.get_by_role("button", name="Create chart").first.click()
        cells = page.locator(".slice_container tbody td")
        expect(cells).to_have_count(4, timeout=PATIENCE_MS)
        assert sorted(cells.all_inner_texts()) == ["1", "2", "5", "7"]

        [database] = visitor.api("GET", "database/")["result"]
        listed = visitor.api("GET", f"database/{database['id']}/tables/?q=(schema_name:raw)")
        assert loaded.count("pg_class WHERE relispartition AND relname LIKE 'docks%'")
        assert [t["value"] for t in listed["result"] if "docks" in t["value"]] == ["docks"]
    finally:
        loaded.run("unload", *sources, "--yes")
    assert datasets() == {}

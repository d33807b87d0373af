"""The notebook in Chromium, as someone who runs a pipeline block by block sees it."""

import re
import textwrap
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from mage_project.datasets import Options, find_dataset
from mage_project.samples import taxi, tolls
from mage_project.services.mage.project import refresh_copy
from mage_project.settings import PROJECT
from mage_project.utils.errors import WayhouseError
from tests.blocks.editing import MINUTES, add_block
from tests.mage.serving import patiently, running_ui
from tests.support import Wayhouse

pytestmark = pytest.mark.system
expect.set_options(timeout=120_000)


class Notebook:
    def __init__(self, page, ui):
        self.page, self.ui = page, ui
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(f"{ui.url}/sign-in")
        page.locator("input").first.fill(ui.email)
        page.locator("input[type=password]").fill(ui.password)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "sign-in" not in url)
        # Mage says that the kernel has restarted whenever a busy one is slow to answer.
        page.add_locator_handler(
            page.get_by_text("Don't show again"), lambda button: button.click()
        )

    def open(self, pipeline):
        self.pipeline = pipeline
        self.page.goto(f"{self.ui.url}/pipelines/{pipeline}/edit?sideview=charts")
        self.page.get_by_text("Memory:").wait_for()

    def start(self, code):
        """Runs the block that has this text."""
        self.page.get_by_text(code).first.click()
        self.page.keyboard.press("Control+Enter")

    def run(self, block, code=None, ending="executed"):
        self.start(code or f"def {block}")

        def status():
            with suppress(WayhouseError):  # Mage fails to read the file while its kernel writes it
                blocks = self.ui.api.call("GET", f"pipelines/{self.pipeline}")["pipeline"]["blocks"]
                return {each["status"] for each in blocks if each["uuid"] == block}
            return set()

        assert patiently(lambda: status() & {"executed", "failed"}) == {ending}, block

    def shows(self, text):
        expect(self.page.get_by_text(text).first).to_be_attached()

    def edit(self, near, code):
        """Types over all of the block that has the text `near`."""
        self.page.get_by_text(near).first.click()
        self.page.keyboard.press("Control+A")
        self.page.evaluate("text => navigator.clipboard.writeText(text)", code)
        self.page.keyboard.press("Control+V")


def test_a_pipeline_runs_block_by_block_with_rows_and_a_chart(wayhouse, publisher, page, tmp_path):
    publisher.publish("labs", tolls.write_delivery(tmp_path, passages=700))
    wayhouse.values = publisher.settings
    with running_ui(wayhouse, tmp_path) as ui:
        notebook = Notebook(page, ui)
        notebook.open("tolls")
        notebook.shows("replaces a source even by one with under half its rows")
        notebook.run("find_tolls")
        notebook.shows("Fetching tolldata.tgz from the publisher.")
        notebook.run("parse_tolls")
        notebook.shows("700 rows x")
        notebook.run("transform_tolls")
        expect(page.locator("svg text", has_text="TRUCK").first).to_be_attached()
        for block in ("export_to_postgres", "export_to_gcs", "build_marts"):
            notebook.run(block)
        notebook.shows("Rows: 700 loaded")
        number = wayhouse.value("SELECT vehicle_number FROM raw.toll_passages WHERE row_id = 1")
        notebook.shows(str(number))

        notebook.open("air")
        notebook.run("find_air")
        notebook.run("parse_air")
        notebook.run("transform_air")
        expect(page.locator("svg text", has_text=re.compile(r"\d\d:00")).first).to_be_attached()

        (usual,) = find_dataset("taxi").downloads(Options())
        publisher.faults[f"/trip-data/{usual.file_name}"].append(404)
        notebook.open("taxi")
        notebook.run("find_taxi")
        notebook.shows("Nothing of it is stored.")
        notebook.run("parse_taxi")
        notebook.run("transform_taxi")
        notebook.shows(re.compile(r"^2024-01-01 \d\d:"))
        notebook.run("export_to_postgres")
        assert wayhouse.value("SELECT count(*) FROM meta.sources WHERE dataset = 'taxi'") == 0

        assert ui.hosts_asked_for() == []

    # What Mage has saved meanwhile is no edit, so an upgrade may still replace it.
    file = "pipelines/tolls/metadata.yaml"
    copy, upgrade = wayhouse.home / "project" / file, tmp_path / "upgrade"
    assert "status: executed" in copy.read_text()
    (upgrade / file).parent.mkdir(parents=True)
    (upgrade / "metadata.yaml").write_text("")
    (upgrade / file).write_text((PROJECT / file).read_text().replace("Toll passages", "Newer"))
    refresh_copy(wayhouse.settings, upgrade)
    assert "Newer" in copy.read_text()


def test_an_edit_in_the_notebook_changes_what_is_stored(wayhouse, page, tmp_path):
    file = taxi.write_month(tmp_path, "green", trips=3000)
    wayhouse.load("taxi", file)
    kept = wayhouse.count("raw.green_trips WHERE passenger_count IS DISTINCT FROM 0")
    source = {"data_provider": "postgres", "data_provider_profile": "default"}
    query = "SELECT 'Timed: ' || count(minutes) AS timed FROM {{ df_1 }}"
    sql = {"language": "sql", "configuration": source | {"use_raw_sql": True, "limit": 10}}
    add_block(wayhouse, "taxi", "timed", query, "transform_taxi", branch=True, **sql)
    with running_ui(wayhouse, tmp_path) as ui:
        variable = {"variable": {"name": "sources", "value": f"{file} "}}
        ui.api.call("POST", "pipelines/taxi/variables", json=variable)
        notebook = Notebook(page, ui)
        notebook.open("taxi")
        notebook.run("export_to_postgres", ending="failed")
        notebook.shows("needs the output of transform_taxi; run that block first.")
        notebook.run("find_taxi")
        notebook.run("parse_taxi")
        notebook.shows("3000 rows x")

        notebook.edit("import polars as pl", textwrap.dedent(MINUTES))
        notebook.start("trips as a")
        for text in ("Got 3000 trips as a DataFrame", f"{kept} rows x", "1/1 tests passed"):
            notebook.shows(text)
        page.screenshot(path=tmp_path / "edited.png")
        notebook.run("timed", code="count(minutes)")
        notebook.shows(f"Timed: {kept}")
        notebook.start("def export_to_postgres")
        notebook.shows(f"{kept:,} rows, {3000 - kept} filtered")
        page.screenshot(path=tmp_path / "stored.png")
        assert "Traceback" not in page.content()
    assert wayhouse.count("raw.green_trips WHERE minutes IS NOT NULL") == kept
    assert "out of date" not in wayhouse.run("status")


def test_the_demo_runs_blocks_and_sql_against_its_own_warehouse(wayhouse, page, tmp_path):
    demo = Wayhouse(wayhouse.home / "demo")
    try:
        with running_ui(wayhouse, tmp_path, "--demo") as ui:
            notebook = Notebook(page, ui)
            notebook.open("zones")
            for block in ("find_zones", "parse_zones", "transform_zones", "export_to_postgres"):
                notebook.run(block)
            assert demo.count("raw.taxi_zones") == 265
            assert wayhouse.value("SELECT to_regclass('meta.sources')") is None

            ui.api.call("POST", "pipelines", json={"pipeline": {"name": "ask", "type": "python"}})
            source = {"data_provider": "postgres", "data_provider_profile": "default"}
            block = {
                "name": "count_zones",
                "type": "data_loader",
                "language": "sql",
                "content": "SELECT 'There are ' || count(*) AS zones FROM raw.taxi_zones",
                "configuration": source | {"use_raw_sql": True, "limit": 10},
            }
            ui.api.call("POST", "pipelines/ask/blocks", json={"block": block})
            notebook.open("ask")
            notebook.run("count_zones", code="raw.taxi_zones")
            notebook.shows("There are 265")
    finally:
        wayhouse.run("db", "stop")

"""The notebook in Chromium, as someone who runs a pipeline block by block sees it."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from mage_project.samples import tolls
from mage_project.services.mage.project import refresh_copy
from mage_project.settings import PROJECT
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import patiently, running_ui
from tests.support import Wayhouse

pytestmark = pytest.mark.system
expect.set_options(timeout=120_000)


class Notebook:
    def __init__(self, page, ui):
        self.page, self.ui = page, ui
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

    def run(self, block, code=None):
        self.page.get_by_text(code or f"def {block}").first.click()
        self.page.keyboard.press("Control+Enter")

        def status():
            with suppress(WayhouseError):  # Mage fails to read the file while its kernel writes it
                blocks = self.ui.api.call("GET", f"pipelines/{self.pipeline}")["pipeline"]["blocks"]
                return {each["status"] for each in blocks if each["uuid"] == block}
            return set()

        assert patiently(lambda: status() & {"executed", "failed"}) == {"executed"}, block

    def shows(self, text):
        expect(self.page.get_by_text(text).first).to_be_attached()

    def show_rows(self):
        self.page.get_by_text("Output 1", exact=True).first.click()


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
        notebook.show_rows()
        notebook.shows("700 rows x")
        expect(page.locator("svg text", has_text="TRUCK").first).to_be_attached()
        for block in ("export_to_postgres", "export_to_gcs", "build_marts"):
            notebook.run(block)
        notebook.shows("Rows: 700 loaded")
        number = wayhouse.value("SELECT vehicle_number FROM raw.toll_passages WHERE row_id = 1")
        notebook.shows(str(number))

        notebook.open("air")
        notebook.run("find_air")
        notebook.run("parse_air")
        expect(page.locator("svg text", has_text=re.compile(r"\d\d:00")).first).to_be_attached()

        notebook.open("taxi")  # which the publisher lacks
        notebook.run("find_taxi")
        notebook.shows("Nothing of it is stored.")
        notebook.run("parse_taxi")
        notebook.show_rows()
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


def test_the_demo_runs_blocks_and_sql_against_its_own_warehouse(wayhouse, page, tmp_path):
    demo = Wayhouse(wayhouse.home / "demo")
    try:
        with running_ui(wayhouse, tmp_path, "--demo") as ui:
            notebook = Notebook(page, ui)
            notebook.open("zones")
            for block in ("find_zones", "parse_zones", "export_to_postgres"):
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

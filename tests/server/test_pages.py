"""With the routes guarded, Mage's pages still have all that they ask for."""

import pytest
from playwright.sync_api import expect

from mage_project.samples import tolls
from tests.mage.serving import running_ui

pytestmark = pytest.mark.system
PAGES = {
    "overview": "Pipeline run metrics",
    "pipeline-runs": "tolls",
    "triggers": "daily",
    "pipelines/tolls/backfills": "Create new backfill",
    "pipelines/tolls/logs": "logs found",
    "pipelines/tolls/edit?sideview=variables": "sources",
    "settings/workspace/users": "owner@wayhouse.local",
}


def add_dbt_block(ui):
    model = "dbt/models/counted.sql"
    (ui.wayhouse.home / "project" / model).write_text(
        "select count(*) || ' passages' as counted from {{ source('raw', 'toll_passages') }}"
    )
    ui.api.call("POST", "pipelines", json={"pipeline": {"name": "models", "type": "python"}})
    settings = {"file_path": model, "dbt_profile_target": "warehouse"}
    block = {"name": "dbt/models/counted", "type": "dbt", "language": "sql"}
    ui.api.call(
        "POST", "pipelines/models/blocks", json={"block": block | {"configuration": settings}}
    )


def test_each_page_shows_its_content_and_nothing_is_refused(wayhouse, page, tmp_path):
    with running_ui(wayhouse, tmp_path) as ui:
        file = tolls.write_delivery(tmp_path, passages=30)
        run = ui.finished(ui.api.fire("tolls", {"sources": [str(file)], "build": False}))
        ui.sign_in(page)
        replies = []
        page.on("response", lambda reply: replies.append((reply.status, reply.url)))
        for path, text in PAGES.items():
            page.goto(f"{ui.url}/{path}")
            page.get_by_text(text).first.wait_for(state="attached")

        page.goto(f"{ui.url}/files")
        page.get_by_text("metadata.yaml").last.click()
        page.get_by_text("help_improve_mage").wait_for()

        # The server has run no block itself, and still shows what one handed on.
        page.goto(f"{ui.url}/pipelines/tolls/runs/{run['id']}")
        row = page.locator("tr", has_text="parse_tolls")
        row.get_by_text("completed").click()
        expect(page.get_by_text("rows_read").first).to_be_attached(timeout=120_000)

        add_dbt_block(ui)
        page.goto(f"{ui.url}/pipelines/models/edit")
        page.get_by_text("Memory:").wait_for()
        page.get_by_text("as counted").first.click()
        page.keyboard.press("Control+Enter")
        page.get_by_text("30 passages", exact=True).first.wait_for(state="attached")
        assert [reply for reply in replies if reply[0] >= 400] == []

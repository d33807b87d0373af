"""Failed runs and their retries in Chromium, on a Mac in Tokyo as far as Linux can play one."""

import sqlite3
import threading
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from mage_project.samples import taxi
from tests.mage.serving import patiently, running_ui
from tests.publisher import Publisher
from tests.support import Wayhouse

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def ui(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("spawn")
    with Publisher() as publisher:
        values = publisher.settings | {"TZ": "Asia/Tokyo"}
        with running_ui(
            Wayhouse(folder / "home", new_database(), values), folder, spawn=True
        ) as ui:
            ui.publisher = publisher
            yield ui
        publisher.shutdown()


def let_seven_hours_pass(ui, run_id):
    (file,) = ui.wayhouse.home.glob("mage/*/mage-ai.db")
    with closing(sqlite3.connect(file, timeout=60)) as database, database:
        change = (
            "UPDATE pipeline_run SET started_at = datetime(started_at, '-7 hours') WHERE id = ?"
        )
        database.execute(change, [run_id])


def test_its_processes_are_spawned(ui):
    family = psutil.Process(ui.process.pid).children(recursive=True)
    assert any("multiprocessing.spawn" in " ".join(process.cmdline()) for process in family)


def test_a_refused_file_is_named_and_loads_on_retry_hours_later(ui, page, tmp_path):
    good, cut = (
        taxi.write_month(tmp_path, "green", month, trips=100) for month in ("2024-01", "2024-02")
    )
    whole = cut.read_bytes()
    cut.write_bytes(whole[: len(whole) // 2])
    run_id = ui.api.fire("taxi", {"sources": [str(good), str(cut)], "build": False})
    run = ui.finished(run_id)
    (error,) = (
        each["metrics"]["error"] for each in run["block_runs"] if each["status"] == "failed"
    )
    assert error["message"].startswith(f"{cut.name} was refused")
    logs = ui.api.call("GET", "pipelines/taxi/logs", params={"pipeline_run_id[]": run_id})
    assert f"{cut.name} was refused" in str(logs)
    assert "Traceback" not in str(logs)
    assert '"memory": null' in str(logs)  # which Mage would cancel a run for

    ui.sign_in(page)
    page.goto(f"{ui.url}/pipelines/taxi/runs/{run_id}")
    page.get_by_text("failed", exact=True).first.click()
    expect(page.get_by_text(f"{cut.name} was refused")).to_be_visible(timeout=120_000)

    cut.write_bytes(whole)
    let_seven_hours_pass(ui, run_id)
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        page.get_by_text("Retry incomplete blocks").click()
    run = ui.finished(run_id)
    assert run["status"] == "completed"
    assert "refused" not in str(run["block_runs"])
    assert ui.wayhouse.count("raw.green_trips") == 200


def test_a_retry_does_not_repeat_the_blocks_of_a_users_own_pipeline(ui, tmp_path):
    ui.api.call("POST", "pipelines", json={"pipeline": {"name": "own", "type": "python"}})
    count, wanted = tmp_path / "count", tmp_path / "wanted"
    for name, upstream, code in (
        ("first", [], f"print('ran', file=open({str(count)!r}, 'a'), flush=True)"),
        ("second", ["first"], f"open({str(wanted)!r})"),
    ):
        content = f"@custom\ndef {name}(*_, **__):\n    {code}\n"
        block = {"name": name, "type": "custom", "language": "python", "content": content}
        block |= {"upstream_blocks": upstream}
        ui.api.call("POST", "pipelines/own/blocks", json={"block": block})
    change = {"block": {"retry_config": {"retries": 0}}}
    ui.api.call("PUT", "pipelines/own/blocks/second", json=change)
    trigger = {"name": "api", "schedule_type": "api", "status": "active"}
    ui.api.call("POST", "pipelines/own/pipeline_schedules", json={"pipeline_schedule": trigger})
    run_id = ui.api.fire("own", {})
    assert ui.finished(run_id)["status"] == "failed"

    wanted.touch()
    retry = {"pipeline_run": {"pipeline_run_action": "retry_blocks"}}
    ui.api.call("PUT", f"pipeline_runs/{run_id}", json=retry)
    assert ui.finished(run_id)["status"] == "completed"
    assert count.read_text() == "ran\n"


def test_a_run_whose_trigger_has_no_time_out_gets_one(ui):
    asked, released = threading.Event(), threading.Event()
    ui.publisher.faults["/misc/taxi_zone_lookup.csv"].append(lambda: asked.set() or released.wait())
    ui.change_trigger("zones", "api", settings={})
    run_id = ui.api.fire("zones", {})
    try:
        patiently(asked.is_set)
        let_seven_hours_pass(ui, run_id)
        assert ui.finished(run_id)["status"] == "failed"
    finally:
        released.set()
    logs = ui.api.call("GET", "pipelines/zones/logs", params={"pipeline_run_id[]": run_id})
    assert "timed out after 252" in str(logs)

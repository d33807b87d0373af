"""Schedules, backfills, retries, time-outs and notifications, with Mage's real scheduler."""

import os
import signal
import threading
import zipfile
from datetime import UTC, datetime

import pytest

from mage_project.samples import pneuma, taxi, tolls
from mage_project.services.mage.api import raise_unless_completed
from mage_project.utils.errors import WayhouseError
from mage_project.utils.values.months import add_months
from tests.blocks.editing import add_block, transformer
from tests.mage.serving import Smtp, Webhook, listener, patiently, running_ui
from tests.publisher import Publisher
from tests.support import Wayhouse

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def ui(tmp_path_factory, new_database):
    """Starts with files in the inbox, as after a night on which it was not running."""
    folder = tmp_path_factory.mktemp("schedules")
    inbox = folder / "home" / "inbox" / "tolls"
    tolls.write_delivery(inbox, passages=500)
    (inbox / "broken.tgz").write_bytes(b"no archive")
    for file in inbox.iterdir():
        os.utime(file, (0, 0))
    with Publisher() as publisher, listener(Webhook) as slack, listener(Smtp) as mail:
        values = publisher.settings | {
            "SLACK_WEBHOOK_URL": f"http://127.0.0.1:{slack.port}/services/key",
            "SMTP_HOST": "127.0.0.1",
            "SMTP_PORT": str(mail.port),
            "NOTIFY_EMAIL_TO": "data@example.com",
        }
        with running_ui(Wayhouse(folder / "home", new_database(), values), folder) as ui:
            ui.publisher, ui.slack, ui.mail = publisher, slack.received, mail.received
            yield ui
        publisher.shutdown()


def stored(ui, dataset):
    rows = ui.wayhouse.rows("SELECT name FROM meta.sources WHERE dataset = %s", dataset)
    return {name for (name,) in rows}


def test_the_daily_schedule_loads_the_inbox_and_reports_its_bad_file(ui):
    assert {run["status"] for run in ui.finished_runs("tolls", "daily")} == {"failed"}
    assert ui.wayhouse.count("raw.toll_passages") == 500
    email, post = patiently(lambda: ui.mail)[0], patiently(lambda: ui.slack)[0]
    assert email["To"] == "data@example.com"
    assert email["Subject"] == "Wayhouse: the tolls pipeline failed"
    for text in (email.get_content(), post["text"]):
        assert "broken.tgz was refused" in text
        assert f"{ui.url}/pipelines/tolls/runs/" in text


def test_air_is_off_until_it_is_switched_on_and_then_catches_up(ui):
    assert ui.trigger_named("air", "daily")["status"] == "inactive"
    today = datetime.now(UTC).date()
    months = [add_months(today, step) for step in (-2, -1, 0)]
    ui.wayhouse.load("air", months=f"{months[0]:%Y-%m}")
    ui.change_trigger("air", "daily", status="active")
    assert {run["status"] for run in ui.finished_runs("air", "daily")} == {"completed"}
    assert stored(ui, "air") >= {f"air_8_{month.year}_{month.month}" for month in months}


def test_a_backfill_loads_three_months(ui, tmp_path):
    for month in ("2024-01", "2024-02", "2024-03", "2024-04"):
        ui.publisher.publish("trip-data", taxi.write_month(tmp_path, "yellow", month, trips=100))
    span = {"start_datetime": "2024-01-01 00:00:00", "end_datetime": "2024-03-31 00:00:00"}
    variables = {"service": "yellow", "build": False}
    backfill = ui.api.call("POST", "pipelines/taxi/backfills", json={"backfill": {"name": "q1"}})
    for change in (
        {**span, "interval_type": "month", "interval_units": 1, "variables": variables},
        {"status": "initial"},
    ):
        ui.api.call("PUT", f"backfills/{backfill['backfill']['id']}", json={"backfill": change})
    assert [run["status"] for run in ui.finished_runs("taxi", "Backfill q1")] == ["completed"] * 3
    assert stored(ui, "taxi") == {f"yellow_tripdata_2024-0{month}" for month in (1, 2, 3)}
    assert ui.wayhouse.count("raw.yellow_trips") == 300


def test_a_block_that_fails_once_is_retried(ui, tmp_path):
    recording = pneuma.write_recording(tmp_path, vehicles=2)
    with zipfile.ZipFile(tmp_path / "pNEUMA_dataset.zip", "w") as archive:
        archive.write(recording, f"pNEUMA_dataset/{recording.name}")
    path = ui.publisher.publish("records", tmp_path / "pNEUMA_dataset.zip")
    ui.publisher.faults[path].append(403)  # which the download itself does not try again
    ui.wayhouse.run("trigger", "pneuma", "--no-build")
    assert not ui.publisher.faults[path]
    assert ui.wayhouse.count("raw.pneuma_tracks") == 2


def test_a_run_that_hangs_times_out_and_is_reported(ui):
    released = threading.Event()
    ui.publisher.faults["/misc/taxi_zone_lookup.csv"].append(released.wait)
    ui.change_trigger("zones", "api", settings={"timeout": 3})
    try:
        assert "timed out" in ui.wayhouse.run("trigger", "zones", exits=1)
    finally:
        released.set()
    patiently(lambda: any("timed out" in post["text"] for post in ui.slack))


def test_a_pipeline_added_in_mage_runs_from_the_command_line_too(ui):
    project = ui.wayhouse.home / "project"
    (project / "pipelines/hello").mkdir()
    (project / "data_loaders/greet.py").write_text(
        "from mage_project.utils.console import say\n"
        "@data_loader\ndef greet(**variables):\n    say('Tere!')\n"
    )
    (project / "pipelines/hello/metadata.yaml").write_text(
        "{uuid: hello, name: hello, type: python, blocks: [{uuid: greet, name: greet, "
        "type: data_loader, language: python}]}"
    )
    assert "Tere!" in ui.wayhouse.run("load", "hello")


def test_a_scheduler_that_replaces_a_dead_one_runs_pipelines(ui, tmp_path):
    def load(passages):
        file = tolls.write_delivery(tmp_path, passages=passages, name=f"{passages}.tgz")
        run = ui.finished(ui.api.fire("tolls", {"sources": [str(file)], "build": False}))
        assert run["status"] == "completed"
        return run

    for block_run in load(11)["block_runs"]:  # as the run's page does, with Polars in the server
        ui.api.call("GET", f"block_runs/{block_run['id']}/outputs")
    scheduler = ui.api.call("GET", "status")["statuses"][0]["scheduler_process_id"]
    os.kill(scheduler, signal.SIGKILL)
    load(12)


def test_what_to_load_never_comes_from_the_notebook(ui, tmp_path):
    left = taxi.write_month(tmp_path, "fhv", "2023-05", trips=10)
    for name, value in {"sources": str(left), "fewest": 3}.items():
        variable = {"variable": {"name": name, "value": value}}
        ui.api.call("POST", "pipelines/taxi/variables", json=variable)
    add_block(
        ui.wayhouse,
        "taxi",
        "few",
        transformer("print('Fewest:', kwargs['fewest'])", "return data"),
        "parse_taxi",
    )
    ui.publisher.publish("trip-data", taxi.write_month(tmp_path, "fhv", "2023-06", trips=10))

    slip = ui.finished(ui.api.fire("taxi", {"soures": [str(left)]}))
    with pytest.raises(WayhouseError, match="did you mean 'sources'"):
        raise_unless_completed(slip)
    run = ui.finished(ui.api.fire("taxi", {"service": "fhv", "months": "2023-06", "build": False}))
    assert "Fewest: 3" in ui.api.printed(run)
    assert {name for name in stored(ui, "taxi") if "fhv" in name} == {"fhv_tripdata_2023-06"}


def test_a_failed_download_and_a_lost_database_are_retried_beside_good_files(ui, tmp_path):
    files = [taxi.write_month(tmp_path, "fhvhv", f"2023-0{n}", trips=10) for n in (1, 2)]
    flaky = [ui.publisher.publish("trip-data", file) for file in files][1]
    ui.publisher.faults[flaky].append(410)
    ui.wayhouse.rows(
        """CREATE SEQUENCE public.tries;
           CREATE FUNCTION public.hang_up_once() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
               IF nextval('public.tries') = 1 THEN
                   PERFORM pg_terminate_backend(pg_backend_pid());
               END IF;
               RETURN NULL;
           END $$;
           CREATE TRIGGER once AFTER INSERT ON raw.fhvhv_trips
               EXECUTE FUNCTION public.hang_up_once()"""
    )
    ui.wayhouse.run("trigger", "taxi", "--service=fhvhv", "--months=2023-01,2023-02", "--no-build")
    assert (
        ui.wayhouse.count("raw.fhvhv_trips"),
        ui.wayhouse.value("SELECT last_value FROM public.tries"),
    ) == (20, 3)


def test_a_missing_file_fails_the_first_block_and_is_not_retried(ui, tmp_path):
    run = ui.finished(ui.api.fire("tolls", {"sources": str(tmp_path / "gone.tgz")}))
    statuses = {block["block_uuid"]: block["status"] for block in run["block_runs"]}
    assert (statuses["find_tolls"], "completed" in statuses.values()) == ("failed", False)
    logs = ui.api.call("GET", "pipelines/tolls/logs", params={"pipeline_run_id[]": run["id"]})
    assert "gone.tgz was refused" in str(logs)
    assert "attempt 1 of" not in str(logs)

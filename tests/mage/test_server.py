"""`wayhouse ui` and `wayhouse trigger`. The tests share one server, which the last one stops."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import requests

from mage_project.samples import tolls
from mage_project.services.foreground import direct_session
from mage_project.services.mage.api import MageApi
from mage_project.services.ports import free_port
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import is_gone, running_ui
from tests.support import ROOT, Wayhouse, wait_until


def checkout_state():
    command = ["git", "status", "--porcelain", "mage_project/*.yaml"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout


def of_each_process(ui, fact):
    facts = []
    for process in psutil.Process(ui.process.pid).children(recursive=True):
        with suppress(psutil.Error):  # a run's worker may end meanwhile
            facts.append(getattr(process, fact)())
    return facts


@pytest.fixture(scope="module")
def ui(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("ui")
    wayhouse = Wayhouse(folder / "home", new_database())
    for run in ("3/20200101T000000", "3/20200201T000000"):
        for kind in (".variables", ".logs"):
            (wayhouse.home / "mage/project/pipelines/taxi" / kind / run).mkdir(parents=True)
    for old in wayhouse.home.glob("mage/project/pipelines/taxi/*/3/202001*"):
        os.utime(old, (time.time() - 15 * 24 * 3600,) * 2)
    before = checkout_state()
    with running_ui(wayhouse, folder) as ui:
        yield ui
    assert checkout_state() == before


def test_triggers_fired_together_each_load_and_report_their_own_file(ui, tmp_path):
    files = {
        n: tolls.write_delivery(tmp_path, passages=n, name=f"d{n}.tgz") for n in (101, 202, 303)
    }
    runs = {
        n: ui.wayhouse.start("trigger", "tolls", file, "--no-build") for n, file in files.items()
    }
    for passages, process in runs.items():
        output, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors
        assert f"Sources: 1 loaded. Rows: {passages} loaded" in output
        assert "BlockExecutor" not in output
    assert ui.wayhouse.count("raw.toll_passages") == 606


def test_a_failed_trigger_exits_with_the_runs_error(ui, tmp_path):
    (bad := tmp_path / "trips.csv").write_text("no,trips\n1,2\n")
    assert "trips.csv was refused" in ui.wayhouse.run("trigger", "taxi", bad, "--no-build", exits=1)


def test_the_documented_request_needs_the_token(ui, tmp_path):
    (file := tmp_path / "counts.csv").write_text("street,bikes\nRiia,7\nTuru,5\n")
    trigger = ui.trigger_named("table", "api")
    variables = {"sources": [str(file)], "table": "counts", "build": False}

    def post(token):
        return direct_session().post(
            f"{ui.url}/api/pipeline_schedules/{trigger['id']}/api_trigger",
            headers={"Authorization": f"Bearer {token}"},
            json={"pipeline_run": {"variables": variables}},
        )

    assert "Invalid token" in post("mistyped").json()["error"]["exception"]
    run = ui.finished(post(trigger["token"]).json()["pipeline_run"]["id"])
    assert run["status"] == "completed"
    assert ui.wayhouse.value("SELECT sum(bikes) FROM raw.counts") == 12


def test_an_empty_inbox_is_no_failure(ui):
    assert {run["status"] for run in ui.finished_runs("pneuma", "daily")} == {"completed"}


def test_a_trigger_that_is_off_says_so(ui):
    ui.change_trigger("zones", "api", status="inactive")
    assert "is off" in ui.wayhouse.run("trigger", "zones", exits=1)


@pytest.mark.parametrize("email", ["admin@admin.com", "owner@wayhouse.local"])
def test_mages_usual_password_does_not_sign_in(ui, email):
    with pytest.raises(WayhouseError, match="invalid"):
        MageApi(ui.url, "admin", email)


def test_every_process_listens_on_loopback_only(ui):
    connections = (each for found in of_each_process(ui, "connections") for each in found)
    hosts = {each.laddr.ip for each in connections if each.status == "LISTEN"}
    assert hosts == {"127.0.0.1"}


def test_the_kernel_takes_only_signed_messages(ui):
    commands = of_each_process(ui, "cmdline")
    (connection,) = (command[-1] for command in commands if "ipykernel_launcher" in command)
    assert json.loads(Path(connection).read_text())["key"]


def test_no_other_host_is_asked_for_anything(ui):
    project = ui.api.call("GET", "projects")["projects"][0]
    assert project["help_improve_mage"] is False
    assert ui.hosts_asked_for() == []


def test_no_secret_is_in_a_log_an_output_or_the_project(ui, publisher):
    ui.wayhouse.run("trigger", "tolls", f"{publisher.url}/a.tgz?key=sesame", "--no-build", exits=1)
    ui.change_trigger("air", "api", description="Saved from the interface.")
    home = ui.wayhouse.home
    assert "Saved from the interface." in (home / "project/pipelines/air/triggers.yaml").read_text()
    secrets = [
        *(file.read_text() for file in home.glob("secrets/*")),
        *(ui.trigger_named(name, "api")["token"] for name in ("air", "table", "tolls")),
        (home / "mage/token").read_text(),
        "p@ss",
        "sesame",
    ]
    files = [
        home / "mage/server.log",
        *home.glob("project/**/*"),
        *home.glob("mage/*/pipelines/**/*"),
    ]
    for file in filter(lambda each: each.is_file(), files):
        assert not [secret for secret in secrets if secret.encode() in file.read_bytes()], file


def test_outputs_and_logs_go_by_when_the_run_was_not_by_its_date(ui):
    runs = ui.wayhouse.home / "mage/project/pipelines/taxi"
    wait_until(lambda: not [*runs.glob("*/3/202001*")])
    assert len([*runs.glob("*/3/202002*")]) == 2


def test_a_second_server_for_the_same_home_is_refused(ui):
    output = ui.wayhouse.run("ui", "--port", free_port(), exits=1)
    assert f"already running at {ui.url}" in output


def test_a_busy_port_is_an_error(wayhouse):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        output = wayhouse.run("ui", "--port", busy.getsockname()[1], exits=1)
    assert "already in use" in output


def test_ctrl_c_stops_all_of_it(ui):
    family = psutil.Process(ui.process.pid).children(recursive=True)
    assert len(family) >= 3  # the server, its scheduler and the kernel
    ui.process.send_signal(signal.SIGINT)
    assert ui.process.wait(120) == 0
    assert all(map(is_gone, family))
    with pytest.raises(requests.ConnectionError):
        direct_session().get(ui.url)
    assert "not running" in ui.wayhouse.run("trigger", "tolls", exits=1)

"""A running `wayhouse ui`, and stand-ins on loopback for those whom it notifies."""

import json
import re
import signal
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from functools import cached_property
from http.server import BaseHTTPRequestHandler

import psutil

from mage_project.services.mage.api import MageApi
from mage_project.services.ports import free_port
from tests.support import wait_until

# Python runs this in the server and in its kernel: it notes and stops any look-up of a host.
OFFLINE = """
import socket, sys

own = (None, "", "127.0.0.1", "0.0.0.0", "localhost", socket.gethostname())

def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] not in own:
        with open({record!r}, "a") as record:
            print(arguments[0], file=record)
        raise OSError("only this machine may be asked")

sys.addaudithook(refuse_other_hosts)
"""
SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"


class Ui:
    def __init__(self, wayhouse, process, output):
        self.wayhouse, self.process, self.output = wayhouse, process, output
        wait_until(lambda: "Ctrl-C" in output.read_text() or process.poll() is not None, 300)
        assert process.poll() is None, output.read_text()
        self.url, self.email, self.password = (
            re.search(rf"{label} +(.+)", output.read_text())[1]
            for label in ("running at", "Email:", "Password:")
        )
        self.password = wayhouse.values.get("MAGE_PASSWORD", self.password)

    def sign_in(self, page, password=None):
        page.goto(f"{self.url}/sign-in")
        page.locator("input").first.fill(self.email)
        page.locator("input[type=password]").fill(password or self.password)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "sign-in" not in url)

    @cached_property
    def api(self):
        return MageApi(self.url, self.password, self.email)

    def trigger_named(self, pipeline, name):
        def find():
            answer = self.api.call("GET", f"pipelines/{pipeline}/pipeline_schedules")
            return [each for each in answer["pipeline_schedules"] if each["name"] == name]

        return patiently(find)[0]

    def change_trigger(self, pipeline, name, **changes):
        path = f"pipeline_schedules/{self.trigger_named(pipeline, name)['id']}"
        self.api.call("PUT", path, json={"pipeline_schedule": changes})

    def finished_runs(self, pipeline, trigger):
        path = f"pipeline_schedules/{self.trigger_named(pipeline, trigger)['id']}/pipeline_runs"
        runs = patiently(lambda: self.api.call("GET", path)["pipeline_runs"])
        return [self.finished(run["id"]) for run in runs]

    def finished(self, run_id):
        """With a deadline, which the command has no need of."""

        def is_over():
            run = self.api.call("GET", f"pipeline_runs/{run_id}")["pipeline_run"]
            return run["status"] not in ("initial", "running") and run

        return patiently(is_over)

    def hosts_asked_for(self):
        record = self.output.with_name("hosts.txt")
        return record.read_text().split() if record.exists() else []


def patiently(condition):
    """For conditions that cost the server a request."""
    return wait_until(lambda: condition() or time.sleep(0.3), 300)


@contextmanager
def running_ui(wayhouse, folder, *arguments, command=None, spawn=False, **options):
    """With `spawn`, Python starts its processes as it does on macOS."""
    folder.mkdir(exist_ok=True)
    offline = OFFLINE.format(record=str(folder / "hosts.txt"))
    (folder / "sitecustomize.py").write_text(offline + (SPAWN if spawn else ""))
    with (folder / "ui.txt").open("w") as output:
        process = wayhouse.start(
            *(command or ["ui", "--port", free_port(), *arguments]),
            env=wayhouse.env | {"PYTHONPATH": str(folder)},
            stdout=output,
            stderr=subprocess.STDOUT,
            **options,
        )
    try:
        yield Ui(wayhouse, process, folder / "ui.txt")
    finally:
        process.send_signal(signal.SIGTERM)
        process.wait(120)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def listener(handler):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.received, server.port = [], server.server_address[1]
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.send_response(404 if "revoked" in self.path else 200)
        self.end_headers()

    def log_message(self, *_):
        """Tests read what was received."""


class Smtp(socketserver.StreamRequestHandler):
    """Offers STARTTLS if the server has been given a context as `tls`."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        tls, is_encrypted = getattr(self.server, "tls", None), False
        while line := self.rfile.readline():
            if line.upper().startswith(b"EHLO") and tls:
                self.wfile.write(b"250-hello\r\n250-STARTTLS\r\n250-AUTH PLAIN\r\n")
            elif line.upper().startswith(b"STARTTLS"):
                self.wfile.write(b"220 go on\r\n")
                encrypted, is_encrypted = tls.wrap_socket(self.request, server_side=True), True
                self.rfile, self.wfile = encrypted.makefile("rb"), encrypted.makefile("wb", 0)
                continue
            elif line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                content = b"".join(iter(self.rfile.readline, b".\r\n"))
                message = message_from_bytes(content, policy=policy.default)
                message.was_encrypted = is_encrypted
                self.server.received.append(message)
            elif line.upper().startswith(b"AUTH"):
                self.server.received.append(line)
                self.wfile.write(b"235 welcome\r\n")
                continue
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")

import os
import subprocess
import sys

import psutil
import pytest

from mage_project.services.foreground import direct_session, serve
from mage_project.services.ports import free_port, is_listening
from mage_project.utils.errors import WayhouseError
from tests.mage.serving import is_gone
from tests.support import wait_until

# Starts a child in a session of its own, answers two requests, and dies.
CRASHING_SERVER = """
import http.server, subprocess, sys
child = subprocess.Popen(["sleep", "600"], start_new_session=True)
print(child.pid, flush=True)
address = ("127.0.0.1", int(sys.argv[1]))
server = http.server.HTTPServer(address, http.server.SimpleHTTPRequestHandler)
for _ in range(2):
    server.handle_request()
sys.exit("out of luck")
"""
SERVING_COMMAND = """
import os, pathlib, sys
from mage_project.services.foreground import serve
port = sys.argv[1]
server = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", port]
log, url = pathlib.Path("log"), f"http://127.0.0.1:{port}"
serve("Demo", server, env=os.environ, log=log, health_url=url, on_ready=lambda: print("ready"))
"""


def test_a_server_that_dies_is_an_error_and_leaves_no_orphan(tmp_path):
    port, log, children = free_port(), tmp_path / "server.log", []
    url = f"http://127.0.0.1:{port}"

    def note_child_and_end_server():
        children.append(psutil.Process(int(log.read_text().split()[0])))
        direct_session().get(url)

    with pytest.raises(WayhouseError, match=r"Demo has stopped.*out of luck"):
        command = [sys.executable, "-c", CRASHING_SERVER, str(port)]
        serve(
            "Demo",
            command,
            env=os.environ,
            log=log,
            health_url=url,
            on_ready=note_child_and_end_server,
            cwd=tmp_path,
        )
    assert [is_gone(child) for child in children] == [True]


def test_a_server_does_not_outlive_a_command_that_is_killed(tmp_path):
    port = free_port()
    with subprocess.Popen(
        [sys.executable, "-uc", SERVING_COMMAND, str(port)], cwd=tmp_path, stdout=subprocess.PIPE
    ) as command:
        assert command.stdout.readline() == b"ready\n"
        children = psutil.Process(command.pid).children(recursive=True)
        command.kill()

    wait_until(lambda: all(map(is_gone, children)), seconds=30)
    assert not is_listening(port)

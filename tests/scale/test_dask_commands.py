import re
import shlex
import subprocess

import psutil
import pytest
from distributed import Client

from mage_project.services.ports import LOOPBACK, free_port
from mage_project.services.process_family import stop_all, with_descendants
from tests.support import BIN, ROOT


@pytest.mark.system
def test_the_manuals_commands_listen_on_loopback_only(tmp_path):
    port, page = free_port(), (ROOT / "docs" / "dask.md").read_text().replace("\\\n", "")
    commands = re.findall(r"^dask (.*) &$", page.replace("8786", str(port)), re.MULTILINE)
    quietly = {"cwd": tmp_path, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = {psutil.Popen([BIN / "dask", *shlex.split(each)], **quietly) for each in commands}
    try:
        with Client(f"tcp://{LOOPBACK}:{port}", set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            sockets = (each for p in with_descendants(started) for each in p.connections())
            assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {LOOPBACK}
    finally:
        stop_all(with_descendants(started))

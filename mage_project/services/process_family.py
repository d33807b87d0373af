"""Ends a server with all the processes that it has started."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_STOP_TIMEOUT_S = 5


def guard(server: psutil.Process) -> subprocess.Popen[bytes]:
    """Starts a process that stops the server once its stdin closes, as it does if we are killed."""
    command = [sys.executable, "-P", "-m", __name__, str(server.pid)]
    no_secrets = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return subprocess.Popen(command, env=no_secrets, stdin=subprocess.PIPE, start_new_session=True)


def with_descendants(known: set[psutil.Process]) -> set[psutil.Process]:
    """Noted as they appear, since an orphan can no longer be traced to the server.

    The private PostgreSQL serves other commands too, whichever process happened to start it.
    """
    family: set[psutil.Process] = set()
    for process in known:
        with suppress(psutil.Error):
            if process not in family and process.is_running():
                family |= {process, *process.children(recursive=True)}
    return {process for process in family if not _is_over_or_postgres(process)}


def _is_over_or_postgres(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() == psutil.STATUS_ZOMBIE or process.name() == "postgres"
    return True


def stop_all(family: set[psutil.Process]) -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        for process in family:
            with suppress(psutil.Error):
                process.send_signal(number)
        deadline = time.monotonic() + _STOP_TIMEOUT_S
        while (family := with_descendants(family)) and time.monotonic() < deadline:
            time.sleep(0.05)


if __name__ == "__main__":
    with suppress(psutil.NoSuchProcess):
        guarded = psutil.Process(int(sys.argv[1]))
        sys.stdin.read()
        stop_all(with_descendants({guarded}))

"""Runs a web server until Ctrl-C, and leaves none of its processes behind."""

import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event

import psutil
import requests

from mage_project.services.ports import EVERY_INTERFACE, LOOPBACK
from mage_project.services.process_family import guard, stop_all, with_descendants
from mage_project.utils.errors import WayhouseError

_START_TIMEOUT_S = 600
_POLL_S = 0.25


def check_port_is_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise WayhouseError(
            f"Cannot listen on port {port} of {host} ({cause}); choose another with --port."
        ) from None


def local_url(host: str, port: int) -> str:
    """Where this machine reaches a server that listens on `host`."""
    return f"http://{LOOPBACK if host == EVERY_INTERFACE else host}:{port}"


def direct_session() -> requests.Session:
    """For servers of our own, which no HTTP_PROXY should stand in front of."""
    session = requests.Session()
    session.trust_env = False
    return session


def serve(
    name: str,
    command: Sequence[str | Path],
    *,
    env: Mapping[str, str],
    log: Path,
    health_url: str,
    on_ready: Callable[[], None],
    cwd: Path | None = None,
) -> None:
    """Returns when told to stop, and raises if the server stops by itself."""
    _start_log(log)
    with log.open("ab") as output, _stop_signals() as told_to_stop, ExitStack() as guards:
        server = psutil.Popen(
            command, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        guards.enter_context(guard(server))
        family, is_ready = {server}, False
        deadline = time.monotonic() + _START_TIMEOUT_S
        try:
            while not told_to_stop.wait(1 if is_ready else _POLL_S):
                if server.poll() is not None and not told_to_stop.wait(_POLL_S):
                    raise WayhouseError(f"{name} has stopped; {log} ends with: {_last_line(log)}")
                has_come_up = not is_ready and _answers(health_url)
                family = with_descendants(family)
                if has_come_up:
                    is_ready = True
                    on_ready()
                elif not is_ready and time.monotonic() > deadline:
                    raise WayhouseError(f"{name} does not answer at {health_url}; see {log}.")
        finally:
            stop_all(with_descendants(family))


def _start_log(log: Path) -> None:
    """The log of the start before is kept beside it."""
    log.parent.mkdir(parents=True, exist_ok=True)
    if log.exists():
        log.replace(log.with_suffix(".previous.log"))
    log.touch(mode=0o600)


@contextmanager
def _stop_signals() -> Iterator[Event]:
    received = Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: received.set()) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _answers(url: str) -> bool:
    with suppress(requests.RequestException), direct_session() as session:
        return session.get(url, timeout=5).ok
    return False


def _last_line(log: Path) -> str:
    return log.read_text(errors="replace").strip().rpartition("\n")[2]

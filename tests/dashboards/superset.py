"""Runs `wayhouse dashboards`."""

import re
import signal
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from benchmarks.dashboards import sign_in
from mage_project.services.ports import free_port, is_listening
from tests.dashboards.visitor import Visitor


@dataclass
class Superset:
    port: int
    printed: str
    process: psutil.Process

    @property
    def url(self):
        return re.search(r"http://\S+", self.printed)[0]

    @property
    def login(self):
        return re.search(r"User: +(.+)\n +Password: +(.+)", self.printed).groups()

    def visit(self, page, password=None):
        user, printed_password = self.login
        sign_in(page, self.url, user, password or printed_password)
        return Visitor(page, self.url)


@contextmanager
def running(wayhouse, *arguments, **options):
    port, printed = free_port(), ""
    process = wayhouse.start("dashboards", "--port", port, *arguments, **options)
    try:
        while "Ctrl-C" not in printed:
            line = process.stdout.readline()
            assert line, printed + process.stderr.read()
            printed += line
        yield Superset(port, printed, psutil.Process(process.pid))
    finally:
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=120)
    assert process.returncode == 0
    assert not is_listening(port)

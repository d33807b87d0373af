"""Runs `wayhouse dashboards`, and uses its pages as a person does."""

import re
import signal
from contextlib import contextmanager
from dataclasses import dataclass

import psutil
from playwright.sync_api import expect

from benchmarks.dashboards import sign_in, wait_for_charts
from mage_project.dashboards.server.expand import read_pages
from mage_project.services.ports import free_port, is_listening

PAGES = read_pages()
PATIENCE_MS = 120_000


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


@dataclass
class Visitor:
    page: object
    url: str

    def open(self, slug):
        self.slug = slug
        self.page.goto(f"{self.url}/superset/dashboard/{slug}/")
        expect(self.page.locator(".chart-slice")).to_have_count(
            len(PAGES[slug]["charts"]), timeout=PATIENCE_MS
        )
        wait_for_charts(self.page)

    def chart(self, name):
        title = PAGES[self.slug]["charts"][name]["title"]
        return self.page.locator(f'.chart-slice[data-test-chart-name="{title}"]')

    def errors(self):
        return self.page.locator(".chart-slice [role=alert]").all_inner_texts()

    def expect_number(self, name, text):
        expect(self.chart(name).locator(".header-line")).to_have_text(text, timeout=PATIENCE_MS)

    def choose(self, filter_name, option):
        self.page.locator(f"[data-test=NATIVE_FILTER-{filter_name}]").click()
        options = self.page.locator(".ant-select-dropdown:visible")
        options.get_by_text(option, exact=True).filter(visible=True).click()
        self.page.locator(".dashboard-header-container").click(position={"x": 700, "y": 5})

    def apply(self):
        self.page.get_by_role("button", name="Apply", exact=True).click()

    def api(self, method, path, **body):
        token = self.page.request.get(f"{self.url}/api/v1/security/csrf_token/").json()["result"]
        reply = self.page.request.fetch(
            f"{self.url}/api/v1/{path}",
            method=method,
            data=body or None,
            headers={"X-CSRFToken": token},
        )
        return reply.json()

    def change(self, method, path, **body):
        reply = self.api(method, path, **body)
        assert "result" in reply or reply == {"message": "OK"}, reply
        return reply

    def charts_on(self, slug):
        charts = self.api("GET", f"dashboard/{slug}/charts")["result"]
        return {chart["slice_name"]: chart for chart in charts}

"""Uses Superset's pages as a person does."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.dashboards import wait_for_charts
from mage_project.dashboards.server.expand import read_pages
from tests.support import wait_until

PAGES = read_pages()
PATIENCE_MS = 120_000
BAR_COLOUR = (0, 114, 178)
CLICKED = ".ant-tag:has(b)"  # what a click has put in the filter bar


def picture(canvas, mode="RGB"):
    drawing = canvas.screenshot(style=".dupa { display: none }")  # without a map's legend
    return np.asarray(Image.open(io.BytesIO(drawing)).convert("RGB").convert(mode))


def marks(canvas):
    """Which pixels are coloured. Axes, labels and the background are grey or pale."""
    return picture(canvas, "HSV")[:, :, 1] > 100


@dataclass
class Visitor:
    page: object
    url: str

    def open(self, slug, has_data=True):
        self.slug = slug
        self.page.goto(f"{self.url}/superset/dashboard/{slug}/")
        expect(self.page.locator(".chart-slice")).to_have_count(
            len(PAGES[slug]["charts"]), timeout=PATIENCE_MS
        )
        for title, spec in PAGES[slug]["filters"].items():
            if (
                spec["kind"] in ("one", "some") and has_data
            ):  # the charts load again with its first choice
                self._filter(title.lower()).locator(".ant-select-selection-item").first.wait_for()
        wait_for_charts(self.page)

    def open_alone(self, slug, name):
        chart = self.charts_on(slug)[PAGES[slug]["charts"][name]["title"]]
        self.page.goto(f"{self.url}/explore/?slice_id={chart['id']}")
        self.page.locator(".slice_container > *").first.wait_for()

    def chart(self, name):
        title = PAGES[self.slug]["charts"][name]["title"]
        return self.page.locator(f'.chart-slice[data-test-chart-name="{title}"]')

    def scroll_to(self, name):
        self.chart(name).evaluate("chart => chart.scrollIntoView({block: 'center'})")

    def errors(self):
        return self.page.locator(".grid-container [role=alert]").all_inner_texts()

    def expect_number(self, name, text):
        expect(self.chart(name).locator(".header-line")).to_have_text(text, timeout=PATIENCE_MS)

    def expect_row(self, name, *cells):
        """Waits for a row of a table that begins with these cells."""
        read = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        rows, wanted = self.chart(name).locator("tbody tr"), [*map(str, cells)]
        wait_until(lambda: wanted in (row[: len(cells)] for row in rows.evaluate_all(read)))

    def export(self, name):
        """The rows of a chart's CSV."""
        self.scroll_to(name)
        self.chart(name).get_by_label("More Options").click()
        menu = f"slice_{self.chart(name).get_attribute('data-test-chart-id')}-menu"
        self.page.locator(f"[data-menu-id={menu}-download]").hover()
        return self.download(self.page.locator(f"[data-menu-id={menu}-export_csv]"))

    def download(self, button):
        with self.page.expect_download() as started:
            button.dispatch_event("click")  # a submenu may close while the pointer is on its way
        with started.value.path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def click_bar(self, name, index, of):
        """Counts from the left, once that many bars stand on the axis."""
        wait_for_charts(self.page)
        self.scroll_to(name)
        canvas = self.chart(name).locator("canvas").first

        def bars():
            return (picture(canvas) == BAR_COLOUR).all(axis=2)

        def find():
            coloured = bars()
            edges = np.flatnonzero(np.diff(coloured.sum(axis=0) > 2))
            if len(edges) != 2 * of or not np.array_equal(coloured, bars()):
                return None  # they are still growing
            x = edges[2 * index : 2 * index + 2].sum() // 2
            return {"x": float(x), "y": float(np.median(np.flatnonzero(coloured[:, x])))}

        spot = wait_until(find)

        def is_taken():
            """Superset now and then loses a click on a bar, wherever the chart stands."""
            canvas.click(position=spot, delay=50)
            with suppress(AssertionError):
                expect(self.page.locator(CLICKED)).to_be_visible(timeout=8000)
                return True
            return False

        wait_until(is_taken)

    def choose(self, filter_name, option):
        self._filter(filter_name).click()
        options = self.page.locator(".ant-select-dropdown:visible")
        options.get_by_text(option, exact=True).filter(visible=True).click()
        self.page.locator(".dashboard-header-container").click(position={"x": 700, "y": 5})

    def _filter(self, name):
        return self.page.locator(f"[data-test=NATIVE_FILTER-{name}]")

    def apply(self):
        self.page.get_by_role("button", name="Apply", exact=True).click()

    def run_in_sql_lab(self, sql):
        self.page.goto(f"{self.url}/sqllab/?new=true")
        self.page.locator(".ace_editor:visible").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(sql)
        self.page.keyboard.press("Control+Enter")

    def sql(self, query):
        """SQL Lab's reply."""
        [database] = self.api("GET", "database/")["result"]
        return self.api(
            "POST", "sqllab/execute/", database_id=database["id"], sql=query, queryLimit=1000
        )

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

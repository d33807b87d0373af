"""Times every chart of a running `wayhouse dashboards`.

    python -m benchmarks.dashboards http://127.0.0.1:8088

Superset builds a chart's query in the browser. So Chromium opens each dashboard once, and the
requests that it made are then sent again, one at a time and past the cache.
"""

import time

import click
from playwright.sync_api import Page, Request

from benchmarks.browser import chromium

_ALL_ANSWERED = """() => {
    const charts = [...document.querySelectorAll('.chart-slice')];
    const waits = chart => chart.querySelector('.loading')
        || !chart.querySelector('.slice_container > *, .ant-alert, [role=alert], .ant-empty');
    return charts.length && !charts.some(waits);
}"""


def time_charts(url: str, user: str, password: str) -> dict[str, float]:
    """Seconds by `dashboard: chart`, with the filters that a dashboard opens with."""
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(300_000)
        return time_charts_in(page, url, user, password)


def time_charts_in(page: Page, url: str, user: str, password: str) -> dict[str, float]:
    sign_in(page, url, user, password)
    seconds = {}
    for dashboard in page.request.get(f"{url}/api/v1/dashboard/").json()["result"]:
        requests = _chart_requests(page, url + dashboard["url"])
        page.goto("about:blank")  # drawing would compete for the processor
        charts = page.request.get(f"{url}/api/v1/dashboard/{dashboard['id']}/charts").json()
        for chart in charts["result"]:
            name = f"{dashboard['dashboard_title']}: {chart['slice_name']}"
            seconds[name] = _time_uncached(page, requests[chart["id"]])
    return seconds


def sign_in(page: Page, url: str, user: str, password: str) -> None:
    page.goto(f"{url}/login/")
    page.fill("#username", user)
    page.fill("#password", password)
    page.click("button[type=submit]")
    page.wait_for_url("**/dashboard/list/**")


def wait_for_charts(page: Page) -> None:
    """Until each shows its data, its error or that it has no results."""
    page.wait_for_function(_ALL_ANSWERED)


def _chart_requests(page: Page, address: str) -> dict[int, Request]:
    requests = {}

    def note(request: Request) -> None:
        if "/api/v1/chart/data" in request.url and request.post_data_json:
            requests[request.post_data_json["form_data"].get("slice_id")] = request

    page.on("request", note)
    page.goto(address)
    wait_for_charts(page)
    page.remove_listener("request", note)
    return requests


def _time_uncached(page: Page, request: Request) -> float:
    query = {**(request.post_data_json or {}), "force": True}
    started = time.perf_counter()
    reply = page.request.post(request.url, data=query, headers=request.headers, timeout=300_000)
    seconds = time.perf_counter() - started
    if not reply.ok or any(result["is_cached"] for result in reply.json()["result"]):
        raise RuntimeError(f"No fresh answer from {request.url}: {reply.text()[:300]}")
    return seconds


@click.command()
@click.argument("url")
@click.option("--user", default="admin")
@click.password_option(confirmation_prompt=False)
def main(url: str, user: str, password: str) -> None:
    timings = time_charts(url.rstrip("/"), user, password)
    for name in sorted(timings, key=timings.__getitem__):
        click.echo(f"{timings[name]:6.2f} s  {name}")


if __name__ == "__main__":
    main()

"""Who can reach Superset, and what it can reach."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.dashboards import sign_in, time_charts_in
from mage_project.services.foreground import direct_session
from mage_project.services.postgres.reader import reader
from mage_project.services.postgres.warehouse import warehouse
from tests.dashboards.stand_ins import tls_proxy
from tests.dashboards.superset import running
from tests.dashboards.visitor import PAGES, PATIENCE_MS, Visitor
from tests.storage.test_servers import pooled  # noqa: F401

pytestmark = pytest.mark.system


def test_sql_lab_reads_as_the_read_only_role(visitor, loaded):
    [database] = visitor.api("GET", "database/")["result"]
    connection = visitor.api("GET", f"database/{database['id']}/connection")["result"]
    assert urlsplit(connection["sqlalchemy_uri"]).username == reader(loaded.settings).user
    reply = visitor.sql("SELECT count(*) AS sources FROM meta.sources")
    assert reply["data"] == [{"sources": loaded.count("meta.sources")}]


def test_it_listens_on_loopback_and_wants_a_login(superset, page):
    children = superset.process.children()
    addresses = {c.laddr for child in children for c in child.connections() if c.status == "LISTEN"}
    assert addresses == {("127.0.0.1", superset.port)}
    assert page.request.get(f"{superset.url}/api/v1/chart/").status == 401


def test_wrong_passwords_are_limited_whatever_address_they_claim(superset, page):
    page.goto(f"{superset.url}/login/")
    token = page.locator("#csrf_token").input_value()

    def by_form(name, **options):
        form = {"username": name, "password": "wrong", "csrf_token": token}
        return page.request.post(f"{superset.url}/login/", form=form, max_redirects=0, **options)

    def by_api(name, password):
        login = {"username": name, "password": password, "provider": "db"}
        with direct_session() as session:
            return session.post(f"{superset.url}/api/v1/security/login", json=login).status_code

    for number in range(5):
        assert by_form("guest", headers={"X-Forwarded-For": f"127.0.0.{number + 2}"}).status == 302
        assert by_api("Guest", "wrong") == 401
    assert (by_form("guest").status, by_api("guest", "wrong")) == (429, 429)
    assert {by_api(*superset.login) for _ in range(11)} == {200}


def test_behind_a_proxy_it_stays_on_tls(superset, browser, loaded, tmp_path):
    with (
        tls_proxy(superset.port, tmp_path) as url,
        browser.new_context(ignore_https_errors=True) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        visitor = Visitor(context.new_page(), url)
        sign_in(visitor.page, url, *superset.login)
        visitor.open("loads")
        visitor.expect_number("sources", str(loaded.count("meta.sources")))
        visitor.page.goto(f"{url}/chart/list")  # which is sent on to a whole address
        assert visitor.page.url.startswith(f"{url}/chart/list/")
        assert [cookie["secure"] for cookie in context.cookies()] == [True]


def test_a_runaway_query_is_stopped_also_behind_pgbouncer(pooled, superset, loaded, page):  # noqa: F811
    values = {"POSTGRES_SSLMODE": "disable", "POSTGRES_READER_USER": pooled.database.user}
    pooled.home.mkdir(exist_ok=True)
    (pooled.home / "superset_environment").symlink_to(loaded.home / "superset_environment")
    with running(replace(pooled, values=values), "--query-timeout", 3) as server:
        visitor = server.visit(page)
        visitor.run_in_sql_lab("SELECT count(*) FROM (SELECT generate_series(1, 1e12)) AS many")
        expect(page.get_by_text("statement timeout").first).to_be_visible(timeout=PATIENCE_MS)
    assert pooled.value("SHOW statement_timeout") == "0"


def test_no_database_password_is_printed_stored_or_on_a_command_line(superset, visitor, loaded):
    visitor.open("loads")
    children = superset.process.children()
    files = [*loaded.home.glob("superset/*.*"), *loaded.home.glob("logs/superset*")]
    seen = [superset.printed, *(f.read_text("latin-1") for f in files)]
    seen += [" ".join(child.cmdline()) for child in children]
    assert {"superset.db", "superset.log"} <= {file.name for file in files}
    for database in (reader(loaded.settings), warehouse(loaded.settings)):
        assert not any(database.password in text for text in seen)
    assert warehouse(loaded.settings).password not in str([child.environ() for child in children])


def test_the_benchmark_times_every_chart(superset, page):
    timings = time_charts_in(page, superset.url, *superset.login)
    assert set(timings) == {
        f"{spec['title']}: {chart['title']}"
        for spec in PAGES.values()
        for chart in spec["charts"].values()
    }


def test_an_empty_demo_opens_beside_it_and_shares_only_the_installation(visitor, loaded):
    with running(loaded, "--demo") as demo:
        assert "Installing" not in demo.printed
        assert "Preparing" in demo.printed
        guest = demo.visit(visitor.page)
        for slug, spec in PAGES.items():
            guest.open(slug, has_data=False)
            assert guest.errors() == []
            grid = guest.page.locator(".grid-container")
            drawings = sum(chart["kind"] != "number" for chart in spec["charts"].values())
            empty_states = grid.get_by_text("No results were returned")
            expect(empty_states).to_have_count(drawings, timeout=PATIENCE_MS)
            for advice in ("wayhouse load", "generated samples"):
                expect(grid).to_contain_text(advice, timeout=PATIENCE_MS)
    visitor.open("loads")  # still signed in
    visitor.expect_number("sources", str(loaded.count("meta.sources")))

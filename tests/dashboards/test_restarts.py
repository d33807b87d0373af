"""What a user changed in Superset outlasts restarts and later versions of Wayhouse."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from mage_project.services.ports import free_port
from mage_project.settings import PROJECT
from tests.dashboards.superset import running
from tests.support import Wayhouse

pytestmark = pytest.mark.system


@pytest.fixture
def user(loaded, tmp_path):
    """A home of its own, which borrows the installation and the generated data."""
    wayhouse = Wayhouse(tmp_path / "home")
    wayhouse.home.mkdir()
    (loaded.home / "superset_environment").mkdir(exist_ok=True)
    (wayhouse.home / "superset_environment").symlink_to(loaded.home / "superset_environment")
    wayhouse.load("tolls", loaded.home.parent / "samples" / "tolls")
    yield wayhouse
    wayhouse.run("db", "stop")


def later_wayhouse(folder, changes):
    """A copy of the package with other dashboard files, to put on PYTHONPATH."""
    shutil.copytree(PROJECT, folder / PROJECT.name)
    for slug, replacements in changes.items():
        file = folder / PROJECT.name / "dashboards" / f"{slug}.yaml"
        for old, new in replacements.items():
            assert old in file.read_text()
            file.write_text(file.read_text().replace(old, new))
    return str(folder)


def test_edits_stay_while_the_untouched_is_refreshed(user, page, tmp_path):
    with running(user) as superset:
        visitor = superset.visit(page)
        visitor.open("tolls")  # which makes Superset save the colours that it chose
        charts = visitor.charts_on("tolls")
        tolls, loads = (visitor.api("GET", f"dashboard/{s}")["result"] for s in ("tolls", "loads"))
        edited = charts["Vehicle mix"]["form_data"] | {"donut": False}
        dataset_id = int(edited["datasource"].partition("_")[0])
        visitor.open_alone("tolls", "vehicles")
        page.get_by_role("tab", name="Customize").click()
        page.get_by_text("Donut", exact=True).click()
        page.get_by_role("button", name="Save").first.click()
        expect(page.get_by_role("radio", name="Save (Overwrite)")).to_be_checked()
        page.get_by_role("combobox", name="Select a dashboard").click()
        page.locator(".ant-select-item-option", has_text="Toll roads").click()
        with page.expect_response(lambda r: r.request.method == "PUT" and "/chart/" in r.url):
            page.get_by_role("dialog").get_by_role("button", name="Save", exact=True).click()
        visitor.change("DELETE", f"chart/{charts['Plazas']['id']}")
        visitor.change("PUT", f"dashboard/{loads['id']}", dashboard_title="My loads")
        visitor.change(
            "POST",
            "chart/",
            slice_name="My chart",
            viz_type="pie",
            params=json.dumps(edited),
            datasource_id=dataset_id,
            datasource_type="table",
            dashboards=[tolls["id"]],
        )
        metrics = [
            {key: metric[key] for key in ("id", "metric_name", "expression")}
            for metric in visitor.api("GET", f"dataset/{dataset_id}")["result"]["metrics"]
        ]
        mine = {"metric_name": "Mine", "expression": "max(passages)"}
        visitor.change("PUT", f"dataset/{dataset_id}", metrics=[*metrics, mine])
        # A chart of an edited dashboard, its filter's dataset, and that of several charts.
        visitor.change("DELETE", f"chart/{visitor.charts_on('loads')['Sources']['id']}")
        for dataset in visitor.api("GET", "dataset/?q=(page_size:100)")["result"]:
            if dataset["table_name"] in ("loads", "load_dataset_choices"):
                visitor.change("DELETE", f"dataset/{dataset['id']}")
        login = superset.login

    user.run("db", "stop")
    (user.home / "postgres" / "port").write_text(str(free_port()))
    changes = {
        "tolls": {
            "title: Toll roads": "title: Later roads",
            "title: Vehicle mix": "title: Later vehicles",
            "title: Payment mix": "title: Later payments",
            "Passages: sum(passages)": "Passages: 2 * sum(passages)",
        },
        "loads": {"title: Loads": "title: Later loads"},
    }
    env = user.env | {"PYTHONPATH": later_wayhouse(tmp_path / "later", changes)}
    with running(user, env=env) as superset:
        assert "Kept as you edited them: My loads; Vehicle mix." in superset.printed
        assert "Preparing" not in superset.printed and superset.login == login
        page.context.clear_cookies()
        visitor = superset.visit(page)
        titles = {d["dashboard_title"] for d in visitor.api("GET", "dashboard/")["result"]}
        assert {"Later roads", "My loads"} < titles and len(titles) == 5
        later = visitor.charts_on("tolls")
        assert set(later) == set(charts) - {"Payment mix"} | {"Later payments", "My chart"}
        assert later["Vehicle mix"]["form_data"]["donut"] is False
        metrics = visitor.api("GET", f"dataset/{dataset_id}")["result"]["metrics"]
        assert "Mine" in [metric["metric_name"] for metric in metrics]
        page.goto(f"{superset.url}/superset/dashboard/tolls/")
        visitor.slug = "tolls"
        visitor.expect_number("passages", f"{2 * user.count('raw.toll_passages'):,}")
        visitor.open("loads")
        visitor.expect_number("sources", "1")
        visitor.expect_number("loaded", f"{user.count('raw.toll_passages'):,}")
        visitor.choose("dataset", "tolls")
        assert visitor.errors() == []
        visitor.change("PUT", "me/", password="A password of my own 1")

    with running(user) as superset:
        assert superset.login == ("admin", "the one that you set")
        page.context.clear_cookies()
        superset.visit(page, "A password of my own 1")

    # A forgotten password, Superset's tables from another version, and no owners.
    with closing(sqlite3.connect(user.home / "superset" / "superset.db")) as metadata:
        metadata.executescript("DELETE FROM slice_user; DELETE FROM dashboard_user")
    (user.home / "secrets" / "superset_password").unlink()
    (user.home / "superset" / "migrated_for").write_text("other pins")
    with running(user) as superset:
        assert "Preparing" in superset.printed and superset.login != login
        page.context.clear_cookies()
        visitor = superset.visit(page)
        charts = visitor.charts_on("tolls")
        assert "My chart" in charts
        for path in (f"chart/{charts['Vehicle mix']['id']}", "dashboard/loads"):
            assert len(visitor.api("GET", path)["result"]["owners"]) == 1

"""The marts from the command line."""

import re

import pytest

from mage_project import samples
from mage_project.services.foreground import direct_session
from mage_project.services.ports import free_port, is_listening
from mage_project.settings import PROJECT
from mage_project.utils.errors import WayhouseError
from tests.marts.building import MODELS, dbt_runs, own_project, refresh


def test_a_load_builds_its_own_marts_and_then_fails_for_a_refused_file(wayhouse, tmp_path):
    project_files = set((PROJECT / "dbt").rglob("*"))
    month = samples.taxi.write_month(tmp_path, "green", trips=200)
    (junk := tmp_path / "junk.csv").write_text("a,b\n1,2\n")

    assert "junk.csv was refused" in wayhouse.run("load", "taxi", month, junk, exits=1)
    assert wayhouse.value("SELECT sum(trips) FROM marts.taxi_zone_month") > 150
    assert wayhouse.value("SELECT to_regclass('marts.air_daily')") is None
    assert wayhouse.rows("SELECT source FROM marts.loads") == [(month.stem,)]

    wayhouse.run("load", "taxi", month)
    assert dbt_runs(wayhouse) == 1

    wayhouse.run("unload", month.stem)
    assert wayhouse.count("marts.taxi_zone_month") == 0

    assert set((PROJECT / "dbt").rglob("*")) == project_files
    written = (path for path in (wayhouse.home / "dbt").rglob("*") if path.is_file())
    assert not [path for path in written if b"p@ss" in path.read_bytes()]


def test_no_build_leaves_the_marts_alone(wayhouse, tmp_path):
    delivery = samples.tolls.write_delivery(tmp_path, passages=20)
    wayhouse.run("load", "tolls", delivery, "--no-build")
    wayhouse.run("unload", delivery.name, "--no-build")
    assert dbt_runs(wayhouse) == 0


def test_a_failure_names_the_model_or_test_and_is_tried_again(wayhouse, tmp_path):
    models = {
        "broken.sql": "select no_such_column",
        "twice.sql": "{{ sliced_by_source('tolls') }} select source_id from raw.toll_passages",
        "tests.yml": "models: [{name: twice, columns: [{name: source_id, data_tests: [unique]}]}]",
    }
    own_project(wayhouse, models)
    delivery = samples.tolls.write_delivery(tmp_path, passages=20)
    (junk := tmp_path / "junk.tgz").write_text("junk")
    output = wayhouse.run("load", "tolls", delivery, junk, exits=1)
    assert 'The model broken failed: column "no_such_column" does not exist.' in output
    assert "The test unique_twice_source_id failed" in output
    assert "junk.tgz was refused" in output

    own_project(wayhouse, {"broken.sql": "select 1 as one"})
    with pytest.raises(WayhouseError, match="unique_twice_source_id"):
        refresh(wayhouse, "tolls")


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [("no_such=1", "there are pneuma_cell_m"), ("air_calm_ms=1';--", "a number, not")],
)
def test_variables_are_known_names_with_numbers(wayhouse, variables, complaint):
    wayhouse.values["MART_VARIABLES"] = variables
    with pytest.raises(WayhouseError, match=complaint):
        refresh(wayhouse)


def test_the_manual_names_every_mart_and_variable():
    docs = PROJECT.parent / "docs"
    pages = [*docs.glob("*marts.md"), docs / "pneuma.md", docs / "places.md"]
    manual = "".join(page.read_text() for page in pages).replace("`marts.", "`")
    marts = [path.stem for path in MODELS.rglob("*.sql") if path.parent.name != "dashboards"]
    variables = re.findall(r"^  (\w+): \d", (MODELS.parent / "dbt_project.yml").read_text(), re.M)
    names = [name for name in marts + variables if not name.startswith(("stg_", "int_"))]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.system
def test_an_empty_warehouse_builds_and_its_docs_are_served(wayhouse, page):
    assert "tests passed" in wayhouse.run("build")
    assert wayhouse.count("marts.taxi_trips") == wayhouse.count("marts.air_exceedances") == 0

    port = free_port()
    server = wayhouse.start("docs", "--port", port)
    try:
        url = f"http://127.0.0.1:{port}"
        assert url in server.stdout.readline()
        page.goto(f"{url}/#!/model/model.wayhouse.pneuma_flow")
        page.get_by_text("by Edie's definitions").first.wait_for()
        assert direct_session().get(f"{url}/manifest.json").status_code == 404
    finally:
        server.terminate()
        server.communicate(timeout=60)
    assert not is_listening(port)


@pytest.mark.system
def test_pipelines_that_finish_together_both_build(wayhouse, tmp_path):
    files = [
        ("zones", samples.zones.write_lookup(tmp_path)),
        ("taxi", samples.taxi.write_month(tmp_path, "green", "2024-01", trips=500)),
        ("taxi", samples.taxi.write_month(tmp_path, "green", "2024-02", trips=500)),
        ("tolls", samples.tolls.write_delivery(tmp_path, passages=50)),
    ]
    for load in [wayhouse.start("load", *file) for file in files]:
        output = load.communicate(timeout=600)
        assert load.returncode == 0, output
    trips = wayhouse.value("SELECT sum(trips) FROM marts.taxi_zone_month")
    assert trips == wayhouse.count("marts.taxi_trips") > 900
    assert wayhouse.count("marts.toll_passages") == 50


@pytest.mark.system
def test_a_restored_warehouse_has_its_marts(wayhouse, new_database, tmp_path):
    wayhouse.load("tolls", samples.tolls.write_delivery(tmp_path, passages=50))
    wayhouse.database = new_database()
    wayhouse.run("db", "restore")
    assert wayhouse.count("marts.toll_passages") == 50

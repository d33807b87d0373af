import pytest

from mage_project.samples import air, write_demo
from mage_project.sources.storing.marts import refresh_marts
from tests.dashboards.superset import running
from tests.support import Wayhouse


@pytest.fixture(scope="session")
def loaded(tmp_path_factory):
    """The demo's samples with flaws and a second station, in a private server, with marts built."""
    folder = tmp_path_factory.mktemp("dashboards")
    wayhouse = Wayhouse(folder / "a home")
    try:
        samples = write_demo(folder / "samples")
        with samples["zones"][0].open("a") as lookup:
            lookup.write("\n<b>not a number</b>,Queens,Nowhere,Boro Zone\n")
        samples["air"].remove(folder / "samples" / "air" / "air_8_2022_4.csv")
        samples["air"].append(air.write_csv(folder / "samples" / "air", station=4, seed=1))
        samples["tolls"].append(folder / "notes.csv")
        samples["tolls"][-1].write_text("no,passages\n")
        for dataset, files in samples.items():
            wayhouse.load(dataset, *files)
        refresh_marts(wayhouse.settings)
        wayhouse.rows("UPDATE meta.sources SET code = 'older' WHERE name = 'air_4_2023_1'")
        yield wayhouse
    finally:
        wayhouse.run("db", "stop")
        wayhouse.run("db", "stop", "--demo")


@pytest.fixture(scope="session")
def superset(loaded):
    with running(loaded) as server:
        yield server


@pytest.fixture
def visitor(superset, page):
    return superset.visit(page)

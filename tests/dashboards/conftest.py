import pytest

from mage_project.samples import write_demo
from mage_project.sources.storing.marts import refresh_marts
from tests.support import Wayhouse


@pytest.fixture(scope="session")
def loaded(tmp_path_factory):
    """The demo's samples and one unreadable row, in a private server, with the marts built."""
    folder = tmp_path_factory.mktemp("dashboards")
    wayhouse = Wayhouse(folder / "a home")
    try:
        samples = write_demo(folder / "samples")
        with samples["zones"][0].open("a") as lookup:
            lookup.write("\nnot a number,Queens,Nowhere,Boro Zone\n")
        for dataset, files in samples.items():
            wayhouse.load(dataset, *files)
        refresh_marts(wayhouse.settings)
        yield wayhouse
    finally:
        wayhouse.run("db", "stop")
        wayhouse.run("db", "stop", "--demo")

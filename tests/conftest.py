"""Real PostgreSQL and the real command, each test with a database and a home of its own."""

import os
import shutil
import uuid
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.bench import NO_PUBLISHERS
from benchmarks.browser import chromium
from mage_project.services.postgres.server import PrivateServer
from tests.publisher import Publisher
from tests.support import REAL_DATA, ROOT, Wayhouse, setting_names

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    max_examples=60,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_settings(tmp_path_factory):
    """Empty values keep a developer's .env, and so their warehouse, out of the tests."""
    os.environ.update(dict.fromkeys(setting_names(), "") | NO_PUBLISHERS)
    os.environ["WAYHOUSE_HOME"] = str(tmp_path_factory.mktemp("stray_home"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A superuser's connection to a server that the tests share."""
    private = PrivateServer(tmp_path_factory.mktemp("server"))
    yield private.start()
    private.stop()


@pytest.fixture(scope="session")
def new_database(server):
    """Makes an empty database, owned by a user with no other rights."""

    def create():
        name = f"test_{uuid.uuid4().hex[:12]}"
        with server.session() as cursor:
            cursor.execute(f"CREATE ROLE {name} LOGIN PASSWORD %s", ['it\'s a "p@ss" $word'])
            cursor.execute(f"CREATE DATABASE {name} OWNER {name}")
        return replace(server, dbname=name, user=name, password='it\'s a "p@ss" $word')

    return create


@pytest.fixture
def wayhouse(tmp_path, new_database):
    return Wayhouse(tmp_path / "home", new_database())


@pytest.fixture
def private_wayhouse(tmp_path):
    """With no POSTGRES_HOST, so that it starts a private server."""
    wayhouse = Wayhouse(tmp_path / "home")
    yield wayhouse
    wayhouse.run("db", "stop")


@pytest.fixture
def own_copy(wayhouse, tmp_path):
    """A copy of the project to edit, which the command then runs."""
    shutil.copytree(ROOT / "mage_project", tmp_path / "copy" / "mage_project", symlinks=True)
    for name in ("io_config.yaml", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / "copy")
    wayhouse.values["PYTHONPATH"] = str(tmp_path / "copy")
    return tmp_path / "copy"


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the publishers' files are not beside the project")
    return REAL_DATA


@pytest.fixture
def publisher():
    """Give its `settings` to a Wayhouse as `values`."""
    with Publisher() as server:
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    """For one module only, because Playwright's event loop would get in the way of other tests."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1600, "height": 1000}) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()

import pytest

from mage_project.samples.taxi import write_month
from mage_project.storage.gcs import bucket
from tests.scale.google_stand_in import BUCKET, Google
from tests.support import Wayhouse


@pytest.fixture
def month(tmp_path):
    """Writes a generated month of green trips, each version into a folder of its own."""

    def write(trips, name="2024-01", bad_lines=0):
        folder = tmp_path / f"{trips}-{bad_lines}"
        path = write_month(folder, "green", name, trips=trips, suffix=".csv")
        header, *lines = path.read_text().splitlines()
        path.write_text("\n".join([header, *["not,a,trip"] * bad_lines, *lines, ""]))
        return path

    return write


@pytest.fixture
def alone(tmp_path):
    """With PostgreSQL off."""
    return Wayhouse(tmp_path / "home", values={"POSTGRES_ENABLED": "false"})


@pytest.fixture
def google(monkeypatch):
    """Points Google's client, here and in commands, at a stand-in with one empty bucket."""
    server = Google()
    monkeypatch.setenv("STORAGE_EMULATOR_HOST", server.url)
    for options in (bucket._ASKING, bucket._SENDING):
        monkeypatch.setitem(options, "retry", options["retry"].with_delay(0.01, 0.02))
    yield server
    server.stop()


@pytest.fixture
def mirrored(alone, google):
    alone.values["GCS_BUCKET"] = BUCKET
    return alone

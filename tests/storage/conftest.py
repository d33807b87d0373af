import pytest

from mage_project.samples.taxi import write_month
from mage_project.storage.postgres.tables import parts


@pytest.fixture(params=["in the shared table", "in tables of its own"])
def either_way(request, monkeypatch):
    """Small and large sources are stored differently, and must behave alike."""
    if request.param == "in tables of its own":
        monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 10)


@pytest.fixture
def month(tmp_path):
    """Writes a generated month of green trips, each version into a folder of its own."""

    def write(trips, name="2024-01", suffix=".parquet"):
        folder = tmp_path / f"{trips}{suffix}"
        return write_month(folder, "green", name, trips=trips, suffix=suffix)

    return write

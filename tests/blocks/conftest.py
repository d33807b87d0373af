import pytest

from mage_project.samples.taxi import write_month


@pytest.fixture
def months(tmp_path):
    """Two generated months of green trips, each longer than the notebook's preview."""
    sizes = {"2024-01": 1500, "2024-02": 1200}
    return [write_month(tmp_path, "green", month, trips=trips) for month, trips in sizes.items()]

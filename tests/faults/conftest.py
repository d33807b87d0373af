from typing import NamedTuple

import pytest

from mage_project.samples.taxi import write_month
from tests.faults.state import NEW, OLD


class Versions(NamedTuple):
    old: object
    new: object


@pytest.fixture(scope="session")
def versions(tmp_path_factory):
    """Two versions of one generated month, each large enough to be copied in several parts."""
    paths = (write_month(tmp_path_factory.mktemp("month"), "green", trips=n) for n in (OLD, NEW))
    return Versions(*paths)

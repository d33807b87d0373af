"""New York's taxi and for-hire trips, from 2009 to today."""

from mage_project.datasets import Dataset
from mage_project.datasets.taxi.publisher import (
    check_services,
    options_of,
    published,
    publishers_name,
)
from mage_project.datasets.taxi.tables import TRIPS
from mage_project.datasets.taxi.trips import parse

DATASET = Dataset(
    "taxi",
    tuple(TRIPS.values()),
    parse,
    published,
    publishers_name,
    check_options=check_services,
    options_of=options_of,
    dated_by="pickup_at",
)

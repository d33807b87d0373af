"""Estonia's hourly air quality, from saved CSV files and from the JSON service."""

from collections.abc import Iterator

from mage_project.datasets import Batch, Dataset, Delivery
from mage_project.datasets.air import catalogues, replies, saved_csv
from mage_project.datasets.air.publisher import options_of, published, source_name
from mage_project.datasets.air.tables import INDICATORS, READINGS, STATIONS
from mage_project.utils.files import is_json, read_json


def parse(delivery: Delivery) -> Iterator[Batch]:
    if not is_json(delivery.path):
        yield from saved_csv.parse(delivery)
    elif catalogues.table_of(document := read_json(delivery.path)):
        yield catalogues.parse(document)
    else:
        yield replies.parse(document)


def publishers_name(delivery: Delivery) -> str | None:
    """There is one catalogue of each kind, whatever its file is called."""
    if named := options_of(delivery.stem):
        return source_name(named.stations[0], named.months[0])
    table = is_json(delivery.path) and catalogues.table_of(read_json(delivery.path))
    return table.name if table else None


DATASET = Dataset(
    "air",
    (READINGS, STATIONS, INDICATORS),
    parse,
    published,
    publishers_name,
    options_of=options_of,
    months_grow=True,
    side_tables=(STATIONS, INDICATORS),
    dated_by="measured_at",
    latest_wins=True,
)

"""Estonia's hourly air quality, from saved CSV files and from the JSON service."""

from collections.abc import Iterator
from dataclasses import replace

from mage_project.datasets import Batch, Dataset, Delivery
from mage_project.datasets.air import catalogues, replies, saved_csv, stations, units
from mage_project.datasets.air.publisher import options_of, published, source_name
from mage_project.datasets.air.tables import INDICATORS, READINGS, STATIONS
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.files import is_json, read_json


def parse(delivery: Delivery) -> Iterator[Batch]:
    if not is_json(delivery.path):
        yield from _parse_csv(delivery)
    elif catalogues.table_of(document := read_json(delivery.path)):
        yield catalogues.parse(document)
    else:
        yield replies.parse(document)


def _parse_csv(delivery: Delivery) -> Iterator[Batch]:
    """Gives the reader a station's id in place of its name, and its rows their units."""
    try:
        ids = stations.station_ids(delivery.options.stations, stations.KNOWN)
    except WayhouseError as error:
        raise Refused(f"its station cannot be told. {str(error).removesuffix('.')}") from None
    options = replace(delivery.options, stations=ids)
    for batch in saved_csv.parse(replace(delivery, options=options)):
        yield replace(batch, rows={READINGS: units.with_units(batch.rows[READINGS], units.IN_CSV)})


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

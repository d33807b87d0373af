"""The service's lists of its stations and its indicators."""

from typing import Any

from mage_project.datasets import Batch
from mage_project.datasets.air.indicators import name_of_id
from mage_project.datasets.air.tables import INDICATORS, STATIONS
from mage_project.storage.tables import Table
from mage_project.utils.errors import Refused
from mage_project.utils.readers.records import convert_records


def table_of(document: Any) -> Table | None:
    """None if the document is no catalogue."""
    match document:
        case {"features": [{"geometry": {"type": "Point"}, "id": _}, *_]}:
            return STATIONS
        case [{"formula": _, "id": _}, *_]:
            return INDICATORS
    return None


def parse(document: Any) -> Batch:
    if table_of(document) == STATIONS:
        table, records, fields_of, key = STATIONS, document["features"], _station, "station_id"
    else:
        table, records, fields_of, key = INDICATORS, document, _indicator, "indicator_id"
    types = {column.name: column.dtype for column in table.columns}
    rows = convert_records(records, fields_of, types, required=[key])
    return Batch({table: rows.frame}, rows.read, rows.rejects)


def station_names(document: Any) -> dict[int, str]:
    """The names in a catalogue of stations, by id."""
    if table_of(document) != STATIONS:
        raise Refused("it is not a list of stations")
    stations = parse(document).rows[STATIONS].select("station_id", "name")
    return {number: name or f"Station {number}" for number, name in stations.iter_rows()}


def _station(record: Any) -> dict[str, Any]:
    lon, lat, *_ = (record.get("geometry") or {}).get("coordinates") or (None, None)
    name, kind = record["properties"].get("name"), record["properties"].get("type")
    return {"station_id": record["id"], "name": name, "kind": kind, "lat": lat, "lon": lon}


def _indicator(record: Any) -> dict[str, Any]:
    return {
        "indicator_id": record["id"],
        "indicator": name_of_id(record["id"]),
        "label": record.get("name"),
        "unit": (record.get("unit") or "").replace("ug/", "µg/"),
    }

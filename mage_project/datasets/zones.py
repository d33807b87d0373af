"""New York's taxi zones: the lookup of their names, and their shapes."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import polars as pl

from mage_project.datasets import (
    Batch,
    Dataset,
    Delivery,
    Download,
    NotPublished,
    Options,
    match_columns,
    spellings,
)
from mage_project.storage.hosts import DownloadFailed, Throttled
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import Refused
from mage_project.utils.files import is_json, read_json
from mage_project.utils.readers import headers
from mage_project.utils.readers.formats.json_tables import features_in_degrees
from mage_project.utils.readers.records import convert_records
from mage_project.utils.readers.tabular import is_map_layer, open_tabular

LOOKUP_URL = "https://d37ci6vzurychx.cloudfront.net/misc/taxi_zone_lookup.csv"
SHAPES_FILE = "taxi_zones.zip"

_ZONE_ID = Column("zone_id", "smallint", "The id that trips refer to.", ("locationid",))
_NAMES = (
    Column("borough", "text", "The borough."),
    Column("zone", "text", "The zone's name; names repeat, so group by id."),
)
_GEOMETRY = Column("geometry", "jsonb", "A GeoJSON Polygon or MultiPolygon.")

ZONES = Table(
    "taxi_zones",
    "One taxi zone.",
    (_ZONE_ID, *_NAMES, Column("service_zone", "text", "Yellow Zone, Boro Zone, Airports or EWR.")),
)

SHAPES = Table(
    "taxi_zone_shapes",
    "One outline of a zone. A few zones have several, and a few none.",
    (_ZONE_ID, *_NAMES, _GEOMETRY),
)


def parse(delivery: Delivery) -> Iterator[Batch]:
    if is_map_layer(delivery.path):
        return _parse_table(delivery, SHAPES, "zone shapes")
    if is_json(delivery.path):
        return _parse_geojson(delivery)
    return _parse_table(delivery, ZONES, "a zone lookup")


def publishers_name(delivery: Delivery) -> str:
    """There is one lookup and one set of shapes, whatever their files are called."""
    has_shapes = is_map_layer(delivery.path) or is_json(delivery.path)
    return "taxi_zone_shapes" if has_shapes else "taxi_zone_lookup"


def published(options: Options) -> list[Download]:
    """The lookup, and the shapes that lie beside it."""
    lookup = options.url("ZONES_URL", LOOKUP_URL)
    shapes = Download.of(urljoin(lookup, SHAPES_FILE))
    if lookup != LOOKUP_URL:
        shapes = replace(shapes, fetch=partial(_fetch_if_there, shapes))
    return [Download.of(lookup), shapes]


def _fetch_if_there(shapes: Download, cache: Path) -> Path:
    """A mirror may have the lookup alone."""
    try:
        return shapes.fetch(cache)
    except DownloadFailed as failure:
        if failure.status in (403, 404) and not isinstance(failure, Throttled):
            raise NotPublished("it is not beside the lookup at ZONES_URL") from None
        raise


def _parse_table(delivery: Delivery, table: Table, what: str) -> Iterator[Batch]:
    header = headers.header_with(spellings(*table.columns), what, at_least=3)
    file = open_tabular(delivery.path, header, delivery.options.reading)
    columns = match_columns(table.columns, file.names)
    if not {_ZONE_ID, *_NAMES} <= set(columns.values()):
        raise Refused(f"it is not {what}: it lacks one of LocationID, Borough and Zone")
    types = {name: column.dtype for name, column in columns.items()}
    required = [name for name, column in columns.items() if column in (_ZONE_ID, _GEOMETRY)]
    for rows in file.read(types, required):
        zones = rows.frame.select(rows.frame[name].alias(c.name) for name, c in columns.items())
        yield Batch({table: zones}, rows.read, rows.rejects, notes=file.notes)


def _parse_geojson(delivery: Delivery) -> Iterator[Batch]:
    document = read_json(delivery.path, delivery.options.reading.encoding)
    if not isinstance(document, dict) or not isinstance(document.get("features"), list):
        raise Refused("it is JSON, but not a GeoJSON collection of zones")
    types = {column.name: column.dtype for column in SHAPES.columns}
    features, notes = features_in_degrees(document)
    rows = convert_records(features, _shape, types, required=["zone_id", "geometry"])
    yield Batch({SHAPES: rows.frame.select(pl.col(*types))}, rows.read, rows.rejects, notes=notes)


def _shape(feature: Any) -> dict[str, Any]:
    properties, geometry = feature["properties"], feature["geometry"]
    shape = {c.name: properties[n] for n, c in match_columns(SHAPES.columns, [*properties]).items()}
    is_outline = geometry["type"] in ("Polygon", "MultiPolygon")
    return shape | {"geometry": json.dumps(geometry, allow_nan=False) if is_outline else None}


DATASET = Dataset(
    "zones", (ZONES, SHAPES), parse, published, publishers_name, side_tables=(SHAPES,)
)

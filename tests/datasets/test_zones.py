import json

import shapely

from mage_project.samples import zones
from tests.parsing import parse


def test_any_lookup_replaces_the_last_and_shapes_leave_it_alone(wayhouse, tmp_path):
    lookup = zones.write_lookup(tmp_path)
    renamed = tmp_path / "my zones.csv"
    renamed.write_text(lookup.read_text() + "266,NA,NA,N/A\n")

    for path in (lookup, renamed, zones.write_shapes(tmp_path)):
        wayhouse.load("zones", path)

    assert wayhouse.count("raw.taxi_zones") == 266
    assert wayhouse.rows("SELECT borough, zone FROM raw.taxi_zones WHERE zone_id = 266") == [
        ("NA", "NA")
    ]
    kinds = wayhouse.rows("SELECT DISTINCT geometry->>'type' FROM raw.taxi_zone_shapes")
    assert ("Polygon",) in kinds


def test_a_feature_with_no_id_or_no_outline_is_a_reject(tmp_path):
    document = json.loads(zones.write_shapes(tmp_path).read_text())
    document["features"][0]["geometry"] = None
    del document["features"][2]["properties"]["LocationID"]
    assert parse("zones", tmp_path / "a.json", json.dumps(document)).rejected_lines == [1, 3]


def test_the_publishers_zipped_shapefile_gives_shapes_in_degrees(real_data):
    shapes = parse("zones", real_data / "taxi" / "taxi_zones.zip").tables["taxi_zone_shapes"]
    west, _, east, _ = shapely.total_bounds(shapely.from_geojson(shapes["geometry"].to_list()))
    assert (shapes.height, shapes["zone_id"].n_unique()) == (263, 260)
    assert (round(west, 3), round(east, 3)) == (-74.256, -73.7)


def test_the_shapes_are_downloaded_with_the_lookup(wayhouse, publisher, real_data, tmp_path):
    wayhouse.values |= publisher.settings
    publisher.publish("misc", zones.write_lookup(tmp_path))
    assert sorted(entry.status for entry in wayhouse.load("zones")) == ["loaded", "skipped"]
    publisher.publish("misc", real_data / "taxi" / "taxi_zones.zip")
    wayhouse.load("zones")
    assert (wayhouse.count("raw.taxi_zones"), wayhouse.count("raw.taxi_zone_shapes")) == (265, 263)

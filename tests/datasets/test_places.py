import json

import geopandas
import pytest
import shapely

from mage_project.samples.places import write_places
from mage_project.utils.errors import Refused, WayhouseError
from tests.blocks.editing import add_block, transformer
from tests.parsing import parse

LINE = {"type": "LineString", "coordinates": [[23.7, 37.9], [23.8, 37.9]]}


def collection(*features, **members):
    listed = [{"type": "Feature", "properties": p, "geometry": g} for p, g in features]
    return json.dumps({"type": "FeatureCollection", **members, "features": listed})


@pytest.mark.parametrize("suffix", ["geojson", "gpkg", "shp"])
@pytest.mark.parametrize("system", [4326, 2100, 3857])
def test_any_format_and_coordinate_system_gives_the_same_places(suffix, system, tmp_path):
    drawn = geopandas.read_file(write_places(tmp_path)).rename(columns={"name": "NAME"})
    drawn.to_crs(system).to_file(path := tmp_path / f"saved.{suffix}")
    places = parse("places", path).rows
    assert [*places["name"]] == [*drawn.NAME]
    shapes = shapely.from_geojson(places["geometry"].to_list())
    assert (shapely.hausdorff_distance(shapes, drawn.geometry.array) < 1e-7).all()


def test_what_is_no_place_is_a_reject_with_its_reason(tmp_path):
    bow_tie = {"type": "Polygon", "coordinates": [[[0, 0], [1, 1], [1, 0], [0, 1], [0, 0]]]}
    content = collection(
        ({"name": " Οδός "}, LINE),
        ({"name": "Οδός"}, LINE),
        ({}, LINE),
        ({"name": "a"}, None),
        ({"name": "b"}, {"type": "Point", "coordinates": [23.7, 37.9]}),
        ({"name": "c"}, bow_tie),
        ({"name": "d"}, {"type": "LineString", "coordinates": [[23.7, 37.9]]}),
        ({"name": "e"}, {"type": "LineString", "coordinates": [[23.7, 37.9], [23.7, 37.9]]}),
        ({"name": 7}, LINE),
    )
    parsed = parse("places", tmp_path / "a.geojson", content)
    assert [*parsed.rows["name"]] == ["Οδός", "7"]
    words = ["earlier", "name", "geometry", "a Point", "Self-inter", "cannot be read", "Too few"]
    for word, (_, reason, _) in zip(words, parsed.rejects, strict=True):
        assert word in reason


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,lat\na,1\n", "it is not a map"),
        ('[{"name": "a"}]', "it has no geometry"),
        (collection(({"lanes": 2}, LINE)), "have no names"),
        (collection(({"name": "a"}, LINE | {"coordinates": [[4e5, 4e6], [5e5, 4e6]]})), "degrees"),
        (collection(({"name": "a"}, LINE), crs={"properties": {"name": "Mars"}}), "is unknown"),
    ],
)
def test_a_refusal_names_its_cause(content, words, tmp_path):
    with pytest.raises(Refused, match=words):
        parse("places", tmp_path / "a.txt", content)


def test_the_shipped_test_can_fail(wayhouse, tmp_path):
    code = transformer("return data.assign(name='same')")
    add_block(wayhouse, "places", "spoil", code, "parse_places")
    with pytest.raises(WayhouseError, match="A name is missing or repeated"):
        wayhouse.load("places", write_places(tmp_path))


def test_geojson_with_a_feature_on_each_line_is_not_json_lines(tmp_path):
    content = collection(({"name": "a"}, LINE), ({"name": "b"}, LINE))
    content = content.replace('{"type": "Feature",', '\n  {"type": "Feature",')
    assert [*parse("places", tmp_path / "a.geojson", content).rows["name"]] == ["a", "b"]

"""Places and invented drives whose answers are plain, loaded in either order."""

from types import SimpleNamespace

import pandas as pd
import pytest

from tests.blocks.editing import add_block, transformer
from tests.marts.building import frame, refresh
from tests.marts.trajectories import drive, in_degrees, write_places, write_points
from tests.support import Wayhouse

GATE = "it's a {{ gate }}; 100%"
FIRST = {
    GATE: "LINESTRING (0 -10, 0 0, 0 10)",
    "road": "LINESTRING (-50 0, 50 0, 50 100)",
    "moved": "LINESTRING (-30 -10, -30 10)",
    "yards": """MULTIPOLYGON (
        ((-40 -9, 0 -9, 0 9, -40 9, -40 -9), (-30 -5, -20 -5, -20 5, -30 5, -30 -5)),
        ((10 -9, 15 -9, 15 9, 10 9, 10 -9)))""",
    "elsewhere": "POLYGON ((900 0, 910 0, 910 10, 900 0))",
}
DRIVES = {
    "straight": [(0, -100, 0), (15, 50, 0), (25, 50, 100)],
    "u-turn": [(0, 20.1, 3), (4, -19.9, 3), (8, 20.1, 3)],
    "side street": [(0, 25, -50), (10, 25, 50)],
    "past the end": [(0, -20, 30), (4, 20, 30)],
}
STRAIGHT, U_TURN, SIDE_STREET, PAST_THE_END, LOST, SPARSE = range(1, 7)


def places(path, shapes):
    return write_places(path, {name: in_degrees(wkt) for name, wkt in shapes.items()})


def drives():
    lost = drive(LOST, (0, -100, -3), (40, 100, -3))
    return pd.concat(
        [
            *(drive(track, *waypoints) for track, waypoints in enumerate(DRIVES.values(), 1)),
            lost[~lost.time.between(5, 35)],
            drive(SPARSE, (0, -95, -3), (14, 45, -3), step=2),
        ]
    )


@pytest.fixture(scope="module")
def story(tmp_path_factory, new_database):
    """Places, then a recording that a user's block delays, then more places."""
    folder = tmp_path_factory.mktemp("places")
    wayhouse = Wayhouse(folder / "home", new_database())
    wayhouse.load("places", places(folder / "first.geojson", FIRST), build=True)
    delay = transformer("return data.assign(time_s=data.time_s + 100)")
    add_block(wayhouse, "pneuma", "delay", delay, "transform_pneuma")
    wayhouse.load("pneuma", write_points(folder / "drives.csv", drives()), build=True)
    versions = "SELECT xmin, ctid FROM marts.pneuma_crossings WHERE place = %s ORDER BY 2"
    before = wayhouse.rows(versions, GATE)
    second = places(folder / "second.geojson", {"moved": "LINESTRING (30.5 10, 30.5 -10)"})
    wayhouse.load("places", second, build=True)
    return SimpleNamespace(wayhouse=wayhouse, versions=(before, wayhouse.rows(versions, GATE)))


def crossings(story, place):
    query = """SELECT track_id, round(time_s::numeric - 100, 2)::float, direction
               FROM marts.pneuma_crossings WHERE place = %s ORDER BY 1, 2"""
    return story.wayhouse.rows(query, place)


def test_a_return_counts_again_and_a_gap_in_the_tracking_not_at_all(story):
    assert crossings(story, GATE) == [
        (STRAIGHT, 10, "eastbound"),
        (U_TURN, 2.01, "westbound"),
        (U_TURN, 5.99, "eastbound"),
        (SPARSE, 9.5, "eastbound"),
    ]


def test_more_places_leave_the_figures_of_the_others_as_they_are(story):
    before, after = story.versions
    assert before == after != []


def test_an_area_has_parts_and_holes(story):
    query = """SELECT place, sum(vehicle_seconds), sum(vehicle_metres)
               FROM marts.pneuma_area_flow GROUP BY 1"""
    [(place, seconds, metres)] = story.wayhouse.rows(query)
    assert place == "yards"
    assert seconds == pytest.approx(3.5 + 3.5 + 2 * (1.99 + 0.5), abs=0.001)
    assert metres == pytest.approx(10 * seconds, abs=0.5)


def test_a_road_has_the_positions_of_those_who_travel_along_it(story):
    query = "SELECT * FROM marts.pneuma_road_positions WHERE place = 'road'"
    positions = frame(story.wayhouse, query)
    assert set(positions.track_id) == {STRAIGHT, U_TURN, SPARSE}
    straight = positions[positions.track_id == STRAIGHT]
    assert len(straight) >= 19
    assert [*straight.position_m] == pytest.approx([*(10 * (straight.time_s - 105))], abs=0.01)
    assert set(straight.direction) == {"forward"}
    left = positions.offset_m[positions.track_id == U_TURN]
    assert [*left] == pytest.approx([-3] * 9, abs=0.01)


def test_sparse_points_with_no_date_are_smoothed_too(story):
    query = f"""SELECT round(heading_deg), round(smooth_speed_kmh), observed_at,
                       round(smooth_acc_ms2)
                FROM marts.pneuma_points WHERE track_id = {SPARSE} ORDER BY time_s"""
    assert story.wayhouse.rows(query)[:-1] == [(90, 36, None, 0)] * 7


def test_the_later_of_two_namesakes_counts_until_it_is_unloaded(story):
    assert crossings(story, "moved") == [
        (STRAIGHT, 13.05, "eastbound"),
        (SPARSE, 12.55, "eastbound"),
    ]
    story.wayhouse.unload("second.geojson")
    refresh(story.wayhouse, "places")
    assert crossings(story, "moved") == [(STRAIGHT, 7, "eastbound"), (SPARSE, 6.5, "eastbound")]

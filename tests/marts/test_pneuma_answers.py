"""The marts of the real drone recording, against known answers, pandas, SciPy and Shapely."""

import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely
from scipy.signal import savgol_filter

import wayhouse as package
from tests.marts.answers import assert_same
from tests.marts.building import frame, refresh
from tests.marts.trajectories import read_points, write_places, write_points
from tests.support import Wayhouse

NAME, SHIFTED = "20181024_d5_0830_0900", "20181024_d6_0830_0900"
REAL = f"recording = '{NAME}'"
PARKED = [17, 19, 20]
PLACES = {
    "across": shapely.LineString([(23.72, 37.9834005), (23.74, 37.9834005)]),
    "jitter": shapely.LineString([(23.72, 37.9844705), (23.74, 37.9844705)]),
    "south": shapely.box(23.72, 37.97, 23.74, 37.9834005),
    "all": shapely.box(23.7, 37.9, 23.8, 38),
    "ring": shapely.Point(23.7295, 37.9838).buffer(0.0009)
    - shapely.Point(23.7294, 37.9836).buffer(0.0003),
}


@pytest.fixture(scope="module")
def points(real_data):
    return read_points(real_data / "pneuma" / f"{NAME}.csv")


@pytest.fixture(scope="module")
def built(tmp_path_factory, new_database, real_data, points):
    folder = tmp_path_factory.mktemp("pneuma")
    wayhouse = Wayhouse(folder / "home", new_database())
    shifted = write_points(folder / f"{SHIFTED}.csv", points.assign(time=points.time + 0.12))
    wayhouse.load("pneuma", real_data / "pneuma", shifted)
    wayhouse.load("places", write_places(folder / "places.geojson", PLACES))
    refresh(wayhouse, "pneuma")
    return wayhouse


@pytest.fixture(scope="module")
def smoothed(built):
    return frame(built, f"SELECT * FROM marts.pneuma_points WHERE {REAL} ORDER BY track_id, time_s")


@pytest.fixture(scope="module")
def stands(points):
    """Those of 3 s or more, where moving for under a second is still standing."""
    standing = points[points.kmh < 2].dropna()
    is_new = ~(standing.time - standing.groupby("track").next_time.shift() < 0.99)
    runs = standing.groupby(["track", is_new.cumsum()])
    spans = runs.agg(start=("time", "min"), end=("next_time", "max")).reset_index("track")
    spans["seconds"] = spans.end - spans.start
    return spans[spans.seconds >= 3].set_index(["track", "start"])


def test_parked_vehicles_are_no_traffic(built):
    query = f"""SELECT vehicle_seconds, vehicle_metres, parked_seconds, speed_kmh, traffic_seconds
                FROM marts.pneuma_recordings WHERE {REAL}"""
    [(seconds, metres, parked, speed, traffic)] = built.rows(query)
    assert (seconds, metres) == pytest.approx((2429.8, 3652.28), abs=0.005)
    assert (parked, speed) == pytest.approx((1424, 13.07), rel=0.003)
    for mart in ("speed_grid", "speeds"):
        query = f"SELECT sum(vehicle_seconds) FROM marts.pneuma_{mart} WHERE {REAL}"
        assert built.value(query) == pytest.approx(traffic)
    query = f"SELECT track_id FROM marts.pneuma_tracks WHERE {REAL} AND parked_seconds > 0"
    assert sorted(track for (track,) in built.rows(query)) == PARKED
    query = f"SELECT count(*), sum(published_distance_m) FROM marts.pneuma_tracks WHERE {REAL}"
    assert built.rows(query)[0] == pytest.approx((20, 3645.44))


def test_flow_has_every_minute_of_every_type(built, points):
    sums = points.groupby([points.time // 60, "kind"])[["seconds", "metres"]].sum()
    expected = sums.unstack(fill_value=0).stack(future_stack=True)
    query = "SELECT minute, vehicle_type, vehicle_seconds, vehicle_metres FROM marts.pneuma_flow"
    assert_same(built, f"{query} WHERE {REAL}", expected)


def test_sums_divided_by_sums_are_right(built):
    query = f"SELECT sum(vehicle_seconds) / sum(observed_s) FROM marts.{{}} WHERE {REAL}"
    cars = built.value(query.format("pneuma_flow") + " AND vehicle_type = 'Car'")
    assert (built.value(query.format("pneuma_minutes")), cars) == pytest.approx(
        (3.2, 0.14), abs=0.005
    )


def test_stands_and_whether_their_beginning_was_filmed(built, stands):
    expected = stands.assign(
        parked=stands.seconds > 180, unseen=stands.index.get_level_values(1) == 0
    )
    query = f"""SELECT track_id, start_s, end_s, duration_s, event = 'parked', began_unseen
                FROM marts.pneuma_events WHERE {REAL} AND event IN ('stop', 'parked')"""
    assert_same(built, query, expected)


def test_a_tracking_fault_makes_no_harsh_event(built, points):
    found = built.rows(
        f"""SELECT track_id, event, coalesce(acceleration_ms2, -deceleration_ms2)
            FROM marts.pneuma_events WHERE {REAL} AND event NOT IN ('stop', 'parked') ORDER BY 1"""
    )
    kinds = [(6, "tracking fault"), (7, "harsh acceleration"), (8, "harsh braking")]
    assert [(track, event) for track, event, _ in found] == kinds
    for track, _, peak in found:
        slopes = savgol_filter(points.kmh[points.track == track] / 3.6, 25, 1, deriv=1, delta=0.04)
        assert peak == pytest.approx(max(slopes, key=abs))


def test_events_do_not_depend_on_where_seconds_begin(built):
    query = """SELECT track_id, event, round((start_s - %s)::numeric, 3), duration_s
               FROM marts.pneuma_events WHERE recording = %s ORDER BY 1, 3"""
    assert built.rows(query, 0, NAME) == built.rows(query, 0.12, SHIFTED) != []


def test_points_are_projected_and_smoothed(smoothed, points):
    to_utm = pyproj.Transformer.from_crs(4326, 32634, always_xy=True)
    expected = np.transpose(to_utm.transform(points.lon, points.lat))
    np.testing.assert_allclose(smoothed[["x_m", "y_m"]], expected, rtol=0, atol=0.002)
    so_far = points.metres.fillna(0).groupby(points.track).cumsum() - points.metres.fillna(0)
    np.testing.assert_allclose(smoothed.distance_m, so_far, atol=1e-6)
    since = (smoothed.observed_at - pd.Timestamp("2018-10-24 08:30")).dt.total_seconds()
    np.testing.assert_allclose(since, points.time, atol=1e-6)
    for _, track in smoothed.groupby("track_id"):
        if len(track) > 25:
            speed = savgol_filter(track.speed_kmh, 25, 1)
            slope = savgol_filter(track.speed_kmh / 3.6, 25, 1, deriv=1, delta=0.04)
            actual = track[["smooth_speed_kmh", "smooth_acc_ms2"]][12:-12]
            np.testing.assert_allclose(actual, np.transpose([speed, slope])[12:-12], atol=1e-6)


def test_headings_are_taken_over_a_second_and_held_while_standing(smoothed):
    for _, track in smoothed.groupby("track_id"):
        ends = [np.clip(np.arange(len(track)) + reach, 0, len(track) - 1) for reach in (-12, 12)]
        corners = [track[axis].to_numpy()[end] for end in ends for axis in ("lon", "lat")]
        azimuths, _, metres = pyproj.Geod(ellps="WGS84").inv(*corners)
        is_moving = (track.smooth_speed_kmh >= 2).to_numpy() & (metres > 0)
        expected = pd.Series(azimuths).where(is_moving).ffill().bfill().to_numpy()
        assert np.abs((track.heading_deg - expected + 180) % 360 - 180).max(skipna=False) < 0.01
    assert smoothed.heading_deg.between(0, 360, inclusive="left").all()


def test_points_are_flagged_as_their_events_say(smoothed, stands):
    parked = smoothed[smoothed.is_parked].groupby("track_id").size() * 0.04
    assert parked.to_dict() == pytest.approx(
        dict(zip(PARKED, stands.seconds[stands.seconds > 180], strict=True))
    )
    faulty = smoothed[smoothed.is_faulty]
    assert set(faulty.track_id) == {6}
    assert (faulty.time_s.min(), faulty.time_s.max()) == pytest.approx((128, 159), abs=0.5)


def test_vehicle_types_compared(built, points):
    types = frame(built, f"SELECT * FROM marts.pneuma_vehicle_types WHERE {REAL}").set_index(
        "vehicle_type"
    )
    for kind, running in points[points.kmh >= 2].dropna().groupby("kind"):
        mean = 3.6 * running.metres.sum() / running.seconds.sum()
        assert types.running_speed_kmh[kind] == pytest.approx(mean, rel=0.01)
        assert types.running_speed_p85_kmh[kind] == pytest.approx(
            running.kmh.quantile(0.85), rel=0.02
        )
    taxi_km = points.metres[points.kind == "Taxi"].sum() / 1000
    assert types.harsh_brakings_per_km["Taxi"] == pytest.approx(1 / taxi_km)
    assert types.stops_per_km["Taxi"] == pytest.approx(4 / taxi_km)


def test_crossings_are_interpolated(built, points):
    steps = points.dropna()
    steps = steps[(steps.lat < 37.9834005) != (steps.next_lat < 37.9834005)].set_index("track")
    share = (37.9834005 - steps.lat) / (steps.next_lat - steps.lat)
    time, speed = (
        steps.time + share * steps.seconds,
        steps.kmh + share * (steps.next_kmh - steps.kmh),
    )
    assert [*steps.index] == [1, 2, 3, 5, 6, 7, 8, 11]
    assert time[7] == pytest.approx(1.9, abs=0.02)
    query = f"""SELECT track_id, time_s, speed_kmh,
                       direction = 'northbound', direction = 'southbound'
                FROM marts.pneuma_crossings WHERE {REAL} AND place = 'across'"""
    northwards = steps.next_lat > steps.lat
    assert_same(built, query, pd.concat([time, speed, northwards, ~northwards], axis=1))


def test_a_vehicle_that_jitters_on_a_line_counts_once(built):
    query = f"""SELECT round(time_s), direction FROM marts.pneuma_crossings
                WHERE {REAL} AND place = 'jitter' AND track_id = 3"""
    assert built.rows(query) == [(34, "northbound")]


@pytest.mark.parametrize("place", ["south", "ring"])
def test_area_flow_is_that_of_the_steps_clipped_by_shapely(built, points, place):
    steps = points.dropna()
    ways = shapely.linestrings(
        steps[["lon", "lat", "next_lon", "next_lat"]].to_numpy().reshape(-1, 2, 2)
    )
    share = shapely.intersects_xy(PLACES[place], steps.lon, steps.lat).astype(float)
    is_cut = shapely.crosses(PLACES[place].boundary, ways)
    share[is_cut] = shapely.length(ways[is_cut] & PLACES[place]) / shapely.length(ways[is_cut])
    inside = steps[["seconds", "metres"]].mul(share, axis=0)
    expected = (
        inside.groupby([steps.time // 60, steps.kind])
        .sum()
        .unstack(fill_value=0)
        .stack(future_stack=True)
    )
    actual = frame(
        built,
        f"""SELECT vehicle_seconds, vehicle_metres FROM marts.pneuma_area_flow
            WHERE {REAL} AND place = '{place}' ORDER BY minute, vehicle_type""",
    )
    assert is_cut.sum() >= 8
    np.testing.assert_allclose(actual, expected, atol=0.003)
    if place == "south":
        assert [*actual.sum()] == pytest.approx([114.3, 490.1], rel=0.005)


def test_an_area_around_everything_has_the_recordings_flow(built):
    columns = "minute, vehicle_seconds, parked_seconds, accumulation, production_vkm_h, speed_kmh"
    whole = frame(built, f"SELECT {columns} FROM marts.pneuma_minutes WHERE {REAL} ORDER BY 1")
    query = f"SELECT {columns} FROM marts.pneuma_area_minutes WHERE {REAL} AND place = 'all'"
    assert_same(built, query, whole.set_index("minute"))


def test_trajectories_as_a_geodataframe(built, smoothed, monkeypatch):
    for name, value in built.env.items():
        monkeypatch.setenv(name, value)
    points = package.trajectories(NAME)
    assert points.crs == "EPSG:4326"
    assert (points.index == smoothed.observed_at).all()
    assert (points.geometry.y == points.lat).all()
    pd.testing.assert_frame_equal(
        pd.DataFrame(points[smoothed.columns]).reset_index(drop=True), smoothed
    )
    assert set(package.trajectories(NAME, [7, 8]).track_id) == {7, 8}
    assert package.trajectories(NAME, []).empty
    with pytest.raises(package.WayhouseError, match=f"No recording is called d5; there are {NAME}"):
        package.trajectories("d5")

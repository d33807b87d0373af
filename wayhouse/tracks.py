"""Gives pNEUMA's smoothed points to GeoPandas and MovingPandas."""

from collections.abc import Iterable
from functools import partial

import geopandas
import pandas as pd

from mage_project.settings import DEFAULT_PROFILE, DEMO_PROFILE, load_settings
from mage_project.sources.storing.marts import refresh_marts
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import some_of
from wayhouse.querying import query

_POINTS = """
    SELECT * FROM marts.pneuma_points
    WHERE recording = %s AND (%s OR track_id = ANY(%s::bigint[]))"""
_PLAIN_TYPES = {
    "source_id": int,
    "track_id": int,
    "observed_at": "datetime64[ns]",
    "is_parked": bool,
    "is_faulty": bool,
}


def trajectories(
    recording: str,
    tracks: Iterable[int] | None = None,
    *,
    profile: str = DEFAULT_PROFILE,
    demo: bool = False,
) -> geopandas.GeoDataFrame:
    """Returns a recording's rows of marts.pneuma_points, or those of some tracks.

    They are in order of track and time, and indexed by Athens' wall clock. Where the recording's
    name gives no slot, that index counts from 1970-01-01.

    >>> movingpandas.TrajectoryCollection(trajectories("20181024_d1_0830_0900"), "track_id")
    """
    ask = partial(query, profile=profile, demo=demo)
    refresh_marts(load_settings(DEMO_PROFILE if demo else profile), ["pneuma"])
    stored = sorted(ask("SELECT recording FROM marts.pneuma_recordings")["recording"])
    if recording not in stored:
        others = f"there are {some_of(stored)}" if stored else "none is loaded"
        raise WayhouseError(f"No recording is called {recording}; {others}.")
    points = ask(_POINTS, [recording, tracks is None, [] if tracks is None else [*tracks]])
    points = points.astype(_PLAIN_TYPES).sort_values(["track_id", "time_s"], kind="stable")
    undated = pd.to_datetime(points["time_s"], unit="s").dt.round("us")
    points.index = pd.DatetimeIndex(points["observed_at"].fillna(undated), name="t")
    geometry = geopandas.points_from_xy(points["lon"], points["lat"], crs="EPSG:4326")
    return geopandas.GeoDataFrame(points, geometry=geometry)

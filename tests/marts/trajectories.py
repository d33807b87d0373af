"""Reads and writes pNEUMA's files and places with none of Wayhouse's code."""

import json

import numpy as np
import pandas as pd
import pyproj
import shapely

HEADER = "track_id; type; traveled_d; avg_speed; lat; lon; speed; lon_acc; lat_acc; time\n"
LON, LAT = 23.73, 37.98
FLAT = pyproj.Proj(proj="aeqd", lon_0=LON, lat_0=LAT, ellps="WGS84")
"""Metres east and north of that point."""


def read_points(path):
    """Each point with the step to the next."""
    tracks = []
    for line in path.read_text().splitlines()[1:]:
        track, kind, _, _, *fields = line.rstrip("; ").split("; ")
        lat, lon, kmh, _, _, time = np.array(fields, float).reshape(-1, 6).T
        points = pd.DataFrame({"lat": lat, "lon": lon, "kmh": kmh, "time": time})
        points = points.join(points.shift(-1).add_prefix("next_"))
        points["seconds"] = points.next_time - points.time
        points["metres"] = points.seconds * (points.kmh + points.next_kmh) / 7.2
        tracks.append(points.assign(track=int(track), kind=kind))
    return pd.concat(tracks, ignore_index=True)


def write_points(path, points):
    lines = [
        f"{track}; {kind}; 0; 0; "
        + "".join(
            f"{p.lat:.9f}; {p.lon:.9f}; {p.kmh:.4f}; 0; 0; {p.time:.6f}; "
            for p in rows.itertuples()
        )
        for (track, kind), rows in points.groupby(["track", "kind"])
    ]
    path.write_text(HEADER + "\n".join(lines) + "\n")
    return path


def drive(track, *waypoints, step=0.04):
    """A car that goes straight between waypoints of seconds, metres east and metres north."""
    when, east, north = np.array(waypoints, float).T
    time = np.arange(when[0], when[-1] + step / 2, step)
    x, y = np.interp(time, when, east), np.interp(time, when, north)
    lon, lat = FLAT(x, y, inverse=True)
    kmh = 3.6 * np.hypot(np.gradient(x, time), np.gradient(y, time))
    return pd.DataFrame(
        {"lat": lat, "lon": lon, "kmh": kmh, "time": time, "track": track, "kind": "Car"}
    )


def in_degrees(wkt):
    return shapely.transform(
        shapely.from_wkt(wkt), lambda x, y: FLAT(x, y, inverse=True), interleaved=False
    )


def write_places(path, shapes, **members):
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": shape.__geo_interface__}
        for name, shape in shapes.items()
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", **members, "features": features}))
    return path

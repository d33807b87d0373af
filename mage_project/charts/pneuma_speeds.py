"""Speeds in km/h, among the points that the transformer shows."""

_manifest, points = globals()["df_1"]
speed_kmh = list(points.get("speed_kmh", []))

"""Superset's settings. What differs between warehouses comes from `wayhouse dashboards`."""

import hashlib
import logging
import os
from typing import Any

from sqlalchemy.engine import URL, make_url

SECRET_KEY = os.environ["SUPERSET_SECRET_KEY"]
SQLALCHEMY_DATABASE_URI = URL.create(
    "sqlite", database=os.environ["WAYHOUSE_METADATA"], query={"check_same_thread": "false"}
).render_as_string()
# Cookies know no ports, and the demo's Superset may run beside the user's.
SESSION_COOKIE_NAME = f"superset_{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}"

APP_NAME = "Wayhouse"
LOG_LEVEL = logging.WARNING
COMPRESS_REGISTER = False  # compressing the scripts takes longer than sending them
FEATURE_FLAGS = {"DASHBOARD_VIRTUALIZATION": False}  # so that a printed page has every chart
RATELIMIT_STORAGE_URI = "memory://"

_TILE_HOST = "https://tile.openstreetmap.org"
DECKGL_BASE_MAP = [[_TILE_HOST + "/{z}/{x}/{y}.png", "OpenStreetMap"]]

# Superset's own policy lets its pages load a tracking pixel. This one allows map tiles only.
TALISMAN_CONFIG = {
    "content_security_policy": {
        "base-uri": ["'self'"],
        "default-src": ["'self'"],
        "connect-src": ["'self'", _TILE_HOST],
        "img-src": ["'self'", "blob:", "data:"],
        "object-src": "'none'",
        "script-src": ["'self'", "'strict-dynamic'"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "worker-src": ["'self'", "blob:"],
    },
    "content_security_policy_nonce_in": ["script-src"],
    "force_https": False,
    "session_cookie_secure": False,
}

# Okabe and Ito's colours, which people with a colour deficiency can tell apart.
_COLORS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#6B7280", "#F0E442"]
EXTRA_CATEGORICAL_COLOR_SCHEMES = [
    {"id": "wayhouse", "label": "Wayhouse", "isDefault": True, "colors": _COLORS},
    {"id": "wayhouse_plain", "label": "Wayhouse, one colour", "colors": _COLORS[:1]},
]
EXTRA_SEQUENTIAL_COLOR_SCHEMES = [
    {"id": "wayhouse", "label": "Wayhouse", "colors": ["#F2F7FB", "#8EC3E4", "#0072B2", "#08306B"]}
]


def _add_password(url: URL, options: dict[str, Any], *_: object) -> tuple[URL, dict[str, Any]]:
    """The warehouse's password is added at each connection, so Superset never stores it."""
    ours = make_url(os.environ["WAYHOUSE_READER_URL"])
    is_ours = (url.host, url.port, url.username) == (ours.host, ours.port, ours.username)
    if is_ours and not url.query:
        return url.set(password=ours.password), options
    return url, options


DB_CONNECTION_MUTATOR = _add_password

"""Superset's settings. What differs between warehouses comes from `wayhouse dashboards`."""

import hashlib
import logging
import os

import connection
import flask
from sqlalchemy.engine import URL

SECRET_KEY = os.environ["SUPERSET_SECRET_KEY"]
SQLALCHEMY_DATABASE_URI = URL.create(
    "sqlite", database=os.environ["WAYHOUSE_METADATA"], query={"check_same_thread": "false"}
).render_as_string()
# Cookies know no ports, and the demo's Superset may run beside the user's.
SESSION_COOKIE_NAME = f"superset_{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}"

APP_NAME = "Wayhouse"
LOG_LEVEL = logging.WARNING
COMPRESS_REGISTER = False  # compressing the scripts takes longer than sending them
FEATURE_FLAGS = {
    "DASHBOARD_VIRTUALIZATION": False,  # so that a printed page has every chart
    "ENABLE_TEMPLATE_PROCESSING": True,  # so that a chart can tell which filters are set
}
DB_CONNECTION_MUTATOR = connection.complete
# The browser waits longer than the warehouse, so that it gets the warehouse's message.
SQLLAB_TIMEOUT = SUPERSET_WEBSERVER_TIMEOUT = int(os.environ["WAYHOUSE_QUERY_TIMEOUT"]) + 60
SQL_VALIDATORS_BY_ENGINE: dict[str, str] = {}  # without the program ecpg, it marks every query

RATELIMIT_ENABLED = True
RATELIMIT_STORAGE_URI = "memory://"
RATELIMIT_APPLICATION = None  # one dashboard asks for more than Superset's 50 things a second

# A client that forges these headers only misleads itself. X-Forwarded-For is not believed, since
# forging that would get round the limit on logins.
ENABLE_PROXY_FIX = True
PROXY_FIX_CONFIG = {"x_proto": 1, "x_host": 1, "x_port": 1, "x_for": 0, "x_prefix": 0}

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
        "script-src": ["'self'", "'strict-dynamic'", "'unsafe-eval'"],  # for SQL Lab's row numbers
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


def _is_enabled(feature: str, setting: bool) -> bool:
    """SQL Lab runs what was typed, although the array '{{1,2}}' looks like a template."""
    in_sql_lab = flask.has_request_context() and "/sqllab/" in flask.request.path
    return setting and not (in_sql_lab and feature == "ENABLE_TEMPLATE_PROCESSING")


IS_FEATURE_ENABLED_FUNC = _is_enabled

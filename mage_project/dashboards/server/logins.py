"""Limits wrong passwords, and keeps a login that came by TLS on TLS."""

import flask
from flask.sessions import SecureCookieSessionInterface
from superset import security_manager

_ENDPOINTS = ("AuthDBView.login", "SecurityApi.login")


def protect(app: flask.Flask) -> None:
    """Superset's own limit is on the view that shows the form, which no password is sent to."""
    limit = security_manager.limiter.shared_limit(
        "10 per minute", scope="logins", methods=["POST"], key_func=_who, deduct_when=_has_failed
    )
    for endpoint in _ENDPOINTS:
        app.view_functions[endpoint] = limit(app.view_functions[endpoint])
    app.session_interface = _Sessions()


def _who() -> str:
    """With the name, because behind a proxy everyone has the same address."""
    request = flask.request
    sent = request.get_json(silent=True)
    name = (sent if isinstance(sent, dict) else request.form).get("username")
    return f"{request.remote_addr} {str(name).lower()}"


def _has_failed(response: flask.Response) -> bool:
    return response.status_code == 401 or (response.location or "").startswith("/login")


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: flask.Flask) -> bool:
        return flask.request.is_secure

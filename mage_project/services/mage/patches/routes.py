"""Puts one guard in front of every route, since Mage leaves each handler to check for itself.

Several check nothing, and all of them answer any origin and any host name.
"""

import ipaddress
import json
import os
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import jwt
from mage_ai.authentication.oauth2 import decode_token
from mage_ai.server import server
from mage_ai.shared.requests import get_bearer_auth_token_from_headers
from tornado.web import Finish, RequestHandler
from tornado.websocket import WebSocketHandler

from mage_project.services.mage.patches import wrap
from mage_project.services.mage.patches.logins import end_session, valid_session
from mage_project.services.ports import EVERY_INTERFACE, LOOPBACK


class Access(Enum):
    ANYONE = auto()
    TRIGGER_TOKEN = auto()
    """Which the handler checks."""
    LOGIN = auto()


# By handler. Any other is closed: the terminal, events, event streams, and runs of a single block.
_ACCESS = {
    "MainPageHandler": Access.ANYONE,  # the pages are the same in every copy of Mage
    "PipelineRunsPageHandler": Access.ANYONE,
    "StaticFileHandler": Access.ANYONE,
    "ApiTriggerPipelineHandler": Access.TRIGGER_TOKEN,
    "ApiChildDetailHandler": Access.LOGIN,
    "ApiChildListHandler": Access.LOGIN,
    "ApiDownloadHandler": Access.LOGIN,
    "ApiListHandler": Access.LOGIN,
    "ApiPipelineBlockAnalysisHandler": Access.LOGIN,
    "ApiResourceDetailHandler": Access.LOGIN,
    "ApiResourceDownloadHandler": Access.LOGIN,
    "ApiResourceListHandler": Access.LOGIN,
    "WebSocketServer": Access.LOGIN,
}
_SESSIONS = "/api/sessions"
# The page drops its own cookie before it signs out, and so cannot say which session is to end.
_SIGN_OUT_COOKIE = "wayhouse_sign_out"
_SESSION_DAYS = 30
# All that the sign-in page and a health check need of the status, which also has paths and ids.
_PUBLIC_STATUS = {"require_user_authentication": True, "require_user_permissions": False}


def install(host: str) -> None:
    def guard_routes(make_app: Callable[..., Any], **options: Any) -> Any:
        application = make_app(**options)
        for rule in application.wildcard_router.rules:
            name = rule.target.__name__
            facts = {"access": _ACCESS.get(name), "listens_on": host}
            guard = _WebSocketGuard if issubclass(rule.target, WebSocketHandler) else _Guard
            rule.target = type(name, (guard, rule.target), facts)
        return application

    wrap(server, "make_app", guard_routes)


class _Guard(RequestHandler):
    access: Access | None
    listens_on: str
    token: str | None = None

    def set_default_headers(self) -> None:
        super().set_default_headers()
        for kind in ("Headers", "Methods", "Origin"):
            self.clear_header(f"Access-Control-Allow-{kind}")
        self.set_header("X-Frame-Options", "SAMEORIGIN")

    def prepare(self) -> Any:
        request = self.request
        if not _is_own_host(request.host_name, self.listens_on):
            self._refuse(HTTPStatus.FORBIDDEN, "To use this host name, set MAGE_PUBLIC_HOST.")
        if not _is_own_origin(request.headers.get("Origin"), request.host):
            self._refuse(HTTPStatus.FORBIDDEN, "Only Mage's own pages may ask.")
        if not self.access:
            self._refuse(HTTPStatus.NOT_FOUND, "Wayhouse has closed this route.")
        if self.access is Access.LOGIN:
            self._require_login()
        return super().prepare()

    def _require_login(self) -> None:
        method, path = self.request.method, self.request.path
        self.token = self._token_in_header() or self._token_in_cookie("oauth_token")
        if (method, path) == ("POST", _SESSIONS):
            # Mage would refuse the right password for the cookie of a session that has ended.
            for name in ("Authorization", "Cookie", "OAUTH-TOKEN"):
                self.request.headers.pop(name, None)
        elif method == "PUT" and path.startswith(f"{_SESSIONS}/"):
            self._sign_out()
        elif not valid_session(self.token):
            if method == "GET" and re.fullmatch("/api/status(es)?", path):
                raise Finish({"statuses": [_PUBLIC_STATUS]})
            self._refuse(HTTPStatus.UNAUTHORIZED, "Sign in first.")

    def _sign_out(self) -> None:
        for token in (self.token, self._token_in_cookie(_SIGN_OUT_COOKIE)):
            if session := valid_session(token):
                end_session(session)
        self.clear_cookie(_SIGN_OUT_COOKIE, path=_SESSIONS)
        raise Finish({"session": {}})

    def _token_in_header(self) -> str | None:
        headers = self.request.headers
        return headers.get("OAUTH-TOKEN") or get_bearer_auth_token_from_headers(headers)

    def _token_in_cookie(self, name: str) -> str | None:
        with suppress(jwt.InvalidTokenError):
            return decode_token(self.get_cookie(name, "")).get("token")
        return None

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self.set_status(status)
        raise Finish({"error": {"code": status.value, "message": message}})

    def write(self, chunk: Any) -> None:
        """Notes a new session in the cookie for signing out."""
        if self.request.path == _SESSIONS and str(chunk).startswith('{"session"'):
            token = json.loads(chunk)["session"]["token"]
            private: dict[str, Any] = {"path": _SESSIONS, "httponly": True, "samesite": "Strict"}
            self.set_cookie(_SIGN_OUT_COOKIE, token, expires_days=_SESSION_DAYS, **private)
        super().write(chunk)

    def write_error(self, status_code: int, **details: Any) -> None:
        """Keeps tracebacks from those who are not signed in."""
        if status_code != HTTPStatus.INTERNAL_SERVER_ERROR or valid_session(self.token):
            return super().write_error(status_code, **details)
        self.set_status(HTTPStatus.OK)  # as Mage answers a wrong token
        cause = str(details["exc_info"][1])
        return self.write({"error": {"code": status_code, "exception": cause, "message": cause}})


class _WebSocketGuard(_Guard, WebSocketHandler):
    def write_message(self, *arguments: Any, **options: Any) -> Any:
        """Stops sending the notebook's output once the listener's session has ended."""
        if valid_session(self.token):
            return super().write_message(*arguments, **options)
        return self.close()


def _is_own_host(name: str, listens_on: str) -> bool:
    """Any site can point a name of its own at this machine, and its pages then count as Mage's."""
    names = {LOOPBACK, "localhost", listens_on, urlsplit(os.environ["MAGE_PUBLIC_HOST"]).hostname}
    if listens_on == EVERY_INTERFACE:
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        names.add(socket.gethostname())
    return name in {each.lower() for each in names if each}


def _is_own_origin(origin: str | None, host: str) -> bool:
    """Programs send no origin. Behind a proxy, the page's is the public address."""
    public = urlsplit(os.environ["MAGE_PUBLIC_HOST"])
    own = (f"http://{host}", f"https://{host}", f"{public.scheme}://{public.netloc}")
    return origin is None or origin in own

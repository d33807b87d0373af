"""A stand-in on loopback for the publishers' hosts, behaving as they are reported to."""

import hashlib
import json
import re
import threading
from collections import defaultdict
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from mage_project.samples import air


class Exchange(NamedTuple):
    path: str
    range: str | None
    status: int
    size: int
    agent: str


class Publisher(ThreadingHTTPServer):
    """Serves `files` by path, with ETags and ranges, and the air service. The rest answers 403."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)
        """By path, what the next requests meet: a status, a status with its Retry-After, "cut",
        or a function to call first."""
        self.log = []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    @property
    def settings(self):
        return {
            "TAXI_URL": f"{self.url}/trip-data",
            "TAXI_MIRROR_URL": f"{self.url}/mirror",
            "ZONES_URL": f"{self.url}/misc/taxi_zone_lookup.csv",
            "TOLLS_URL": f"{self.url}/labs/tolldata.tgz",
            "PNEUMA_URL": f"{self.url}/records/pNEUMA_dataset.zip",
            "AIR_URL": self.url,
        }

    def publish(self, folder, file):
        """Serves a local file as /folder/<its name>, and returns that path."""
        self.files[f"/{folder}/{file.name}"] = file.read_bytes()
        return f"/{folder}/{file.name}"

    def handle_error(self, *_):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.path = unquote(url.path)
        faults = self.server.faults[self.path]
        self.fault = faults.pop(0) if faults else None
        if callable(self.fault):
            self.fault()
        if isinstance(self.fault, int):
            self._send(self.fault, b"<html>Try later</html>")
        elif isinstance(self.fault, tuple):
            self._send(self.fault[0], b"<html>Try later</html>", **{"Retry-After": self.fault[1]})
        elif self.path in self.server.files:
            self._send_file(self.server.files[self.path])
        elif self.path.startswith("/api/"):
            self._send_air(parse_qs(url.query))
        else:
            self._send(403, b"<?xml version='1.0'?><Error>AccessDenied</Error>")

    do_HEAD = do_GET

    def _send_file(self, content):
        etag = f'"{hashlib.md5(content).hexdigest()}"'
        span = re.fullmatch(r"bytes=(\d*)-(\d*)", self.headers["Range"] or "")
        if self.headers["If-None-Match"] == etag:
            self._send(304, b"", ETag=etag)
        elif span and self.headers["If-Range"] in (None, etag):
            first = int(span[1]) if span[1] else max(len(content) - int(span[2]), 0)
            part = content[first : int(span[2]) + 1 if span[1] and span[2] else None]
            sent = {"Content-Range": f"bytes {first}-{first + len(part) - 1}/{len(content)}"}
            self._send(206 if part else 416, part, ETag=etag, **sent)
        else:
            self._send(200, content, ETag=etag)

    def _send_air(self, query):
        stations = air.stations_catalogue()
        if self.path == "/api/station/en":
            document = stations
        elif self.path == "/api/indicator/en":
            document = air.indicators_catalogue()
        elif (station := int(query["stations"][0])) in [f["id"] for f in stations["features"]]:
            days = (datetime.strptime(d, "%d.%m.%Y").date() for d in query["range"][0].split(","))
            document = air.reply([station], *days)
        else:
            return self._send(500, b"<html>Server Error</html>")
        return self._send(200, json.dumps(document).encode())

    def _send(self, status, content, **headers):
        body = b"" if self.command == "HEAD" else content
        body = body[: len(body) // 2] if self.fault == "cut" else body
        span, agent = self.headers["Range"], self.headers["User-Agent"]
        self.server.log.append(Exchange(self.path, span, status, len(body), agent))
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Tests read the server's own log."""

"""A stand-in on loopback for what gcp-storage-emulator lacks: preconditions, logins and faults."""

import http.client
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from gcp_storage_emulator.server import create_server
from google.auth.credentials import AnonymousCredentials
from google.cloud import storage

from mage_project.services.ports import LOOPBACK, free_port

BUCKET = "city-lake"
TOKEN = "a-token"


class Google(ThreadingHTTPServer):
    """Passes requests on to the emulator. The account has rights on objects only."""

    daemon_threads = True

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}"
        self.emulator_port = free_port()
        self.emulator_url = f"http://{LOOPBACK}:{self.emulator_port}"
        self.emulator = create_server(LOOPBACK, self.emulator_port, True, BUCKET)
        self.emulator.start()
        self.bucket = storage.Client(
            "none", AnonymousCredentials(), client_options={"api_endpoint": self.emulator_url}
        ).bucket(BUCKET)
        """The tests' own way in, past the faults."""
        self.faults = {"list": [], "upload": [], "chunk": [], "delete": [], "token": []}
        """What the next requests meet: a status, "cut", "no reply", "damage", or a function."""
        self.needs_token = False
        self.log = []
        self.after_change = lambda: None
        self.one_at_a_time = threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
        self.emulator.stop()

    def handle_error(self, *_):
        """Connections are dropped on purpose."""

    def generations(self):
        return {blob.name: blob.generation for blob in self.bucket.list_blobs()}

    def contents(self):
        # By name, because the emulator does not escape the links that it lists.
        return {n: self.bucket.blob(n).download_as_bytes(retry=None) for n in self.generations()}

    def write_key(self, path):
        """A generated service account's key, whose tokens come from this server."""
        key = rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        account = {
            "type": "service_account",
            "project_id": "none",
            "client_email": "loader@example.invalid",
            "private_key": key.decode(),
            "token_uri": f"{self.url}/token",
        }
        path.write_text(json.dumps(account))
        return path


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        url = urlsplit(self.path)
        self.route, self.query = url.path, {k: v[0] for k, v in parse_qs(url.query).items()}
        kind = self._kind()
        faults = self.server.faults.get(kind)
        fault = faults.pop(0) if faults else None
        self.server.log.append(kind)
        size = int(self.headers["Content-Length"] or 0)
        body = self.rfile.read(size // 2 if fault == "cut" else size)
        if callable(fault):
            fault()
        if fault == "damage":
            body = body[: size // 2] + bytes([body[size // 2] ^ 1]) + body[size // 2 + 1 :]
        if fault != "cut":
            with self.server.one_at_a_time:
                reply = _error(fault) if isinstance(fault, int) else self._answer(kind, body)
        if fault in ("cut", "no reply"):
            self.connection.shutdown(socket.SHUT_RDWR)
        else:
            self._send(*reply)

    do_GET = do_POST = do_PUT = do_DELETE = _handle

    def _kind(self):
        if self.route == "/token":
            return "token"
        if self.command == "GET":
            return (
                "list" if self.route.endswith("/o") else "get" if "/o/" in self.route else "other"
            )
        return {"POST": "upload", "PUT": "chunk", "DELETE": "delete"}[self.command]

    def _answer(self, kind, body):
        if kind == "token":
            return 200, {}, json.dumps({"access_token": TOKEN, "expires_in": 3600}).encode()
        if self.server.needs_token and self.headers["Authorization"] != f"Bearer {TOKEN}":
            return _error(401)
        if kind == "other":
            return _error(403)
        if kind in ("upload", "delete") and (refusal := self._check_precondition(kind, body)):
            return refusal
        emulator = http.client.HTTPConnection(LOOPBACK, self.server.emulator_port, timeout=60)
        emulator.request(self.command, self.path, body, dict(self.headers))
        reply = emulator.getresponse()
        answer = reply.status, dict(reply.getheaders()), reply.read()
        if kind in ("upload", "chunk", "delete"):
            self.server.after_change()
        return answer

    def _check_precondition(self, kind, body):
        if "ifGenerationMatch" not in self.query:
            return None
        if kind == "delete":
            name = unquote(self.route.partition("/o/")[2])
        else:
            text = body[body.index(b"{") :].decode(errors="replace")
            name = json.JSONDecoder().raw_decode(text)[0]["name"]
        generation = self.server.generations().get(name, 0)
        if generation == int(self.query["ifGenerationMatch"]):
            return None
        return _error(404 if kind == "delete" and not generation else 412)

    def _send(self, status, headers, body):
        self.send_response(status)
        for name, value in headers.items():
            if name.lower() == "location":
                session = urlsplit(value)
                value = f"{self.server.url}{session.path}?{session.query}"
            if name.lower() != "content-length":
                self.send_header(name, value)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Tests read the server's own log."""


def _error(status):
    return status, {}, json.dumps({"error": {"code": status, "message": "No."}}).encode()

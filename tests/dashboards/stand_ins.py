"""A tile server and a proxy with TLS, on loopback."""

import io
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from PIL import Image

TILE_COLOUR = (222, 240, 222)


@contextmanager
def tile_server(context):
    """Answers a browser's requests for OpenStreetMap's tiles. Yields the (z, x, y) asked for."""
    asked, tile = set(), io.BytesIO()
    Image.new("RGB", (256, 256), TILE_COLOUR).save(tile, "PNG")

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.add(tuple(map(int, self.path.removesuffix(".png").split("/")[1:])))
            _reply(self, 200, [("Access-Control-Allow-Origin", "*")], tile.getvalue())

    with _serving(Tiles) as port:
        real, ours = "https://tile.openstreetmap.org", f"http://127.0.0.1:{port}"
        context.route(
            f"{real}/**",
            lambda route: route.fulfill(
                response=route.fetch(url=route.request.url.replace(real, ours))
            ),
        )
        yield asked
        context.unroute_all(behavior="ignoreErrors")


@contextmanager
def tls_proxy(port, folder):
    """Sets the headers that Caddy does by default. Yields its address."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            added = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": self.headers["Host"]}
            with closing(HTTPConnection("127.0.0.1", port)) as server:
                server.request(self.command, self.path, body, dict(self.headers) | added)
                reply = server.getresponse()
                headers = [pair for pair in reply.getheaders() if pair[0] != "Transfer-Encoding"]
                _reply(self, reply.status, headers, reply.read())

        do_POST = do_PUT = do_GET

    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with _serving(Proxy, tls) as own_port:
        yield f"https://127.0.0.1:{own_port}"


def _reply(handler, status, headers, body):
    handler.send_response_only(status)
    for name, value in headers:
        handler.send_header(name, value)
    handler.end_headers()
    handler.wfile.write(body)


@contextmanager
def _serving(handler, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()

"""The browser that the benchmarks and the tests drive."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-quic",
    "--enable-unsafe-swiftshader",  # WebGL for the maps, with no graphics card
]


@contextmanager
def chromium() -> Iterator[Browser]:
    """Headless, and able to resolve no host but this machine."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise FileNotFoundError("This needs chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_ARGUMENTS)

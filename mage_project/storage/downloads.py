"""Fetches files into a cache, resuming broken transfers and skipping unchanged ones."""

import hashlib
import json
import re
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

import requests
import urllib3
from filelock import FileLock

from mage_project.storage.hosts import (
    DownloadFailed,
    WorthRetrying,
    check_status,
    network_failure,
    own_headers,
    with_retries,
)
from mage_project.utils.console import count_progress
from mage_project.utils.files import is_web_page

TIMEOUT_S = (10, 60)
_CHUNK_BYTES = 64 * 1024


@dataclass(frozen=True)
class Transfer:
    """A download and, beside it, what the server said of its version."""

    url: str
    target: Path
    span: tuple[int, int] | None = None
    """The first and last byte, where only those are wanted."""
    must_exist: bool = False
    """Whether the file is known to be there, so that a 403 can only mean throttling."""

    @property
    def partial(self) -> Path:
        return self.target.with_name(f".{self.target.name}.part")

    def run(self) -> Path:
        """Only for one who holds `lock_on(target)`."""
        with_retries(self._attempt)()
        return self.target

    def _attempt(self) -> None:
        try:
            with requests.get(
                self.url, headers=self._headers(), stream=True, timeout=TIMEOUT_S
            ) as reply:
                if not self._is_cached(reply):
                    self._check(reply)
                    self._receive(reply)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise network_failure(self.url, error) from None

    def _headers(self) -> dict[str, str]:
        headers = {**own_headers(), "Accept-Encoding": "identity"}
        first, last = self.span or (0, "")
        if version := _version_of(self.partial):
            first += self.partial.stat().st_size
            headers["If-Range"] = version.get("ETag") or version["Last-Modified"]
        elif version := _version_of(self.target):
            conditions = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
            headers |= {conditions[name]: value for name, value in version.items()}
        if self.span or "If-Range" in headers:
            headers["Range"] = f"bytes={first}-{last}"
        return headers

    def _is_cached(self, reply: requests.Response) -> bool:
        if reply.status_code == HTTPStatus.NOT_MODIFIED:
            return True
        stored = _version_of(self.target)
        return reply.ok and "ETag" in stored and stored == _version_in(reply)

    def _check(self, reply: requests.Response) -> None:
        is_partial = reply.status_code == HTTPStatus.PARTIAL_CONTENT
        has_changed = _version_of(self.partial) not in ({}, _version_in(reply))
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or (
            reply.ok and (has_changed if is_partial else self.span)
        ):
            self.partial.unlink(missing_ok=True)
            raise WorthRetrying("the server did not send the part that was asked for")
        check_status(reply, self.must_exist)

    def _receive(self, reply: requests.Response) -> None:
        """urllib3 raises if fewer bytes come than were announced."""
        resumes = reply.status_code == HTTPStatus.PARTIAL_CONTENT and _version_of(self.partial)
        is_packed = reply.headers.get("Content-Encoding", "identity") != "identity"
        with self.partial.open("ab" if resumes else "wb") as file:
            _note_version(self.partial, {} if is_packed else _version_in(reply))
            while chunk := reply.raw.read1(_CHUNK_BYTES, decode_content=True):
                count_progress(file.write(chunk))
        _version_file(self.partial).unlink()
        if is_web_page(self.partial):
            self.partial.unlink()
            raise DownloadFailed("the server sent a web page instead of data")
        _version_file(self.target).unlink(missing_ok=True)
        self.partial.replace(self.target)
        _note_version(self.target, _version_in(reply))


def download(url: str, file_name: str, cache: Path, must_exist: bool = False) -> Path:
    target = cached_path(cache, url, file_name)
    with lock_on(target):
        return Transfer(url, target, must_exist=must_exist).run()


def cached_path(cache: Path, key: str, file_name: str) -> Path:
    return cache / hashlib.sha256(key.encode()).hexdigest()[:12] / file_name


def lock_on(target: Path) -> FileLock:
    return FileLock(target.with_name(".lock"))


def file_name_in(url: str) -> str:
    name = PurePosixPath(unquote(urlsplit(url).path)).name
    return re.sub(r"[^\w .()-]", "_", name).lstrip(".")[-100:] or "download"


def without_secrets(url: str) -> str:
    """For showing and storing: a URL's login and query often hold a key."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


def _version_in(reply: requests.Response) -> dict[str, str]:
    return {
        name: reply.headers[name] for name in ("ETag", "Last-Modified") if name in reply.headers
    }


def _version_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.version")


def _note_version(path: Path, version: dict[str, str]) -> None:
    _version_file(path).write_text(json.dumps(version))


def _version_of(path: Path) -> dict[str, str]:
    noted = path.exists() and _version_file(path).exists() and _version_file(path).read_text()
    return json.loads(noted) if noted else {}

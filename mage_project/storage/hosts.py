"""Asks remote hosts as they wish to be asked, and says why a request failed."""

from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import urlsplit

import requests
import urllib3
from tenacity import (
    RetryCallState,
    retry,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from mage_project.utils.console import say
from mage_project.utils.errors import Refused, TemporaryError

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_LONGEST_PAUSE_S = 300


class DownloadFailed(Refused, TemporaryError):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(f"the download failed: {cause}")
        self.status = status


class WorthRetrying(DownloadFailed):
    """A fault that may pass."""

    first_pause_s = 0.5
    asked_pause_s = 0.0
    """What the server asked for by Retry-After."""


class Throttled(WorthRetrying):
    """The server has been asked too often."""

    first_pause_s = 4  # hosts count requests by the minute, which the four pauses then fill


def _pause(state: RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, WorthRetrying)
    return failure.asked_pause_s or wait_exponential(failure.first_pause_s)(state)


def _explain_long_pause(state: RetryCallState) -> None:
    if state.upcoming_sleep >= Throttled.first_pause_s:
        say(f"A download is tried again in {state.upcoming_sleep:.0f} seconds.")


with_retries = retry(
    retry=retry_if_exception_type(WorthRetrying),
    stop=stop_after_attempt(5),
    wait=_pause,
    before_sleep=_explain_long_pause,
    reraise=True,
)


def own_headers() -> dict[str, str]:
    """Zenodo throttles or refuses the User-Agent of requests."""
    return {"User-Agent": f"Wayhouse/{version('wayhouse')}"}


def check_status(reply: requests.Response, must_exist: bool = False) -> None:
    if reply.ok:
        return
    status, pause = reply.status_code, _asked_pause(reply)
    cause = f"the server answered {status} {reply.reason}"
    if status == HTTPStatus.FORBIDDEN and (must_exist or pause):
        failure: WorthRetrying = Throttled(
            f"{cause}, as it does when it is asked too often; try again later", status
        )
    elif status in _PASSING_STATUSES:
        kind = Throttled if status == HTTPStatus.TOO_MANY_REQUESTS else WorthRetrying
        failure = kind(cause, status)
    else:
        raise DownloadFailed(cause, status)
    if pause > _LONGEST_PAUSE_S:
        raise DownloadFailed(f"{cause}, and asks for a pause of {pause / 60:.0f} minutes", status)
    failure.asked_pause_s = pause
    raise failure


def _asked_pause(reply: requests.Response) -> float:
    """Reads Retry-After, which holds seconds or a date."""
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(reply.headers["Retry-After"])
    return 0


def network_failure(url: str, error: BaseException) -> DownloadFailed:
    host = urlsplit(url).hostname
    if isinstance(error, ValueError):
        return DownloadFailed("its address is not a valid URL")
    if isinstance(error, requests.exceptions.SSLError):
        return DownloadFailed(f"the certificate of {host} is not trusted")
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return WorthRetrying(f"{host} did not answer in time")
    if isinstance(error, requests.ConnectionError):
        return WorthRetrying(f"{host} cannot be reached")
    return WorthRetrying(f"{host} broke off the transfer")

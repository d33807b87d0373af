"""Fires a pipeline's API trigger on the running server, and follows the run."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import requests

from mage_project.services.foreground import direct_session
from mage_project.services.mage.owner import OWNER_EMAIL
from mage_project.utils.errors import WayhouseError

# No secret: it is the same in every copy of Mage, and names the web interface as the client.
_CLIENT_ID = "zkWlN0PkIKSN0C11CfUHUj84OT5XOJ6tDZ6bDRO2"
_TIMEOUT_S = 120
_TRIGGER_SYNC_S = 15
_MAGES_REMARK = re.compile(r".* with BlockExecutor\.|-+|\d+/\d+ tests passed\.")


class MageApi:
    def __init__(
        self, url: str, password: str = "", email: str = OWNER_EMAIL, *, token: str = ""
    ) -> None:
        """Signs in with the password, unless it is given the token of a session."""
        self.url, self.session = url, direct_session()
        self.session.headers["X-API-KEY"] = _CLIENT_ID
        if token:
            self.session.headers["OAUTH-TOKEN"] = token
        else:
            login = {"session": {"email": email, "password": password}}
            session = self.call("POST", "sessions", json=login)["session"]
            self.session.cookies["oauth_token"] = session["token"]

    def call(self, method: str, path: str, **options: Any) -> Any:
        """Mage answers most failures with status 200 and an `error`."""
        try:
            url = f"{self.url}/api/{path}"
            answer = self.session.request(method, url, timeout=_TIMEOUT_S, **options).json()
        except requests.RequestException:
            raise WayhouseError(f"Mage does not answer at {self.url}.") from None
        if error := answer.get("error"):
            raise WayhouseError(f"Mage says: {error.get('exception') or error.get('message')}")
        return answer

    def api_trigger(self, pipeline: str) -> dict[str, Any]:
        """A server that has only just started may not have read triggers.yaml yet."""
        deadline = time.monotonic() + _TRIGGER_SYNC_S
        while time.monotonic() < deadline:
            answer = self.call("GET", f"pipelines/{pipeline}/pipeline_schedules?_limit=1000")
            triggers = [t for t in answer["pipeline_schedules"] if t["schedule_type"] == "api"]
            if triggers:
                return dict(min(triggers, key=lambda each: (each["name"] != "api", each["id"])))
            time.sleep(0.5)
        raise WayhouseError(f"The pipeline {pipeline} has no API trigger; add one in Mage.")

    def fire(self, pipeline: str, variables: Mapping[str, Any]) -> int:
        """Returns the run's id."""
        trigger = self.api_trigger(pipeline)
        if trigger["status"] != "active":
            raise WayhouseError(f"The API trigger of {pipeline} is off; switch it on in Mage.")
        answer = self.call(
            "POST",
            f"pipeline_schedules/{trigger['id']}/api_trigger",
            headers={"Authorization": f"Bearer {trigger['token']}"},
            json={"pipeline_run": {"variables": variables}},
        )
        return int(answer["pipeline_run"]["id"])

    def finished(self, run_id: int) -> dict[str, Any]:
        """The run with its blocks, once it is over."""
        started = time.monotonic()
        while True:
            run: dict[str, Any] = self.call("GET", f"pipeline_runs/{run_id}")["pipeline_run"]
            if run["status"] not in ("initial", "running"):
                return run
            time.sleep(min(0.05 + (time.monotonic() - started) / 30, 1))

    def printed(self, run: Mapping[str, Any]) -> list[str]:
        """What the run's blocks said, without Mage's own remarks."""
        path, query = f"pipelines/{run['pipeline_uuid']}/logs", {"pipeline_run_id[]": run["id"]}
        logs = self.call("GET", path, params=query)["logs"][0]["block_run_logs"]
        records = [record for log in logs for record in _records(log.get("content") or "")]
        return [
            record["message"]
            for record in sorted(records, key=lambda each: each["timestamp"])
            if record["level"] == "INFO" and not _MAGES_REMARK.fullmatch(record["message"])
        ]


def raise_unless_completed(run: Mapping[str, Any]) -> None:
    if run["status"] == "completed":
        return
    errors = [(block["metrics"] or {}).get("error") for block in run["block_runs"]]
    ending = "was cancelled" if run["status"] == "cancelled" else "timed out or could not start"
    causes = [error["error"] for error in errors if error]
    raise WayhouseError("\n".join(causes) or f"Run {run['id']} {ending}.")


def _records(log: str) -> Iterator[dict[str, Any]]:
    for line in log.splitlines():
        with suppress(ValueError):
            yield json.loads(line.partition(" ")[2])

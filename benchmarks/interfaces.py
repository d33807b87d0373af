"""One load by command, by trigger and in the notebook, on small inputs and on ten times as much."""

import json
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import jwt
import websocket

from benchmarks import inputs
from benchmarks.bench import WAYHOUSE, Trial, fresh_trial, print_header, print_row
from mage_project.services.mage.api import MageApi
from mage_project.storage.postgres.database import Database

_UNVERIFIED = {"verify_signature": False}
_WORK: dict[str, tuple[str, Callable[[], list[Path]]]] = {
    "zone lookup": ("zones", inputs.zones),
    "10,000 toll passages": ("tolls", partial(inputs.tolls, 10_000)),
    "100,000 toll passages": ("tolls", partial(inputs.tolls, 100_000)),
    "12 air months": ("air", partial(inputs.air, 12)),
    "120 air months": ("air", partial(inputs.air, 120)),
    "92 pNEUMA vehicles": ("pneuma", partial(inputs.pneuma, vehicles=92)),
    "920 pNEUMA vehicles": ("pneuma", inputs.pneuma),
    "300,000 trips": ("taxi", partial(inputs.taxi, trips=300_000)),
    "3M trips": ("taxi", inputs.taxi),
}


def compare(server: Database, runs: int) -> None:
    print_header("seconds for", "command", "trigger", "notebook", "command, with marts")
    with fresh_trial(server) as trial, trial.serving("ui") as (url, password):
        api = MageApi(url, password)
        for title, (dataset, files) in _WORK.items():
            ways = [
                partial(_by_command, trial, "load", dataset, *files(), "--no-build"),
                partial(_by_command, trial, "trigger", dataset, *files(), "--no-build"),
                partial(_in_notebook, api, dataset, files()),
                partial(_by_command, trial, "load", dataset, *files()),
            ]
            print_row(title, *(f"{_median(trial, way, runs):.1f}" for way in ways))


def _median(trial: Trial, way: Callable[[], float], runs: int) -> float:
    def into_an_empty_warehouse() -> float:
        trial.empty()
        seconds = way()
        if not trial.rows("SELECT 1 FROM meta.sources"):
            raise SystemExit(f"{way} stored nothing.")
        return seconds

    return median(into_an_empty_warehouse() for _ in range(runs))


def _by_command(trial: Trial, *arguments: object) -> float:
    return trial.time(WAYHOUSE, *arguments).seconds


def _in_notebook(api: MageApi, dataset: str, files: Sequence[Path]) -> float:
    """Sends the kernel what the page sends for each block up to the export, and awaits it."""
    blocks = api.call("GET", f"pipelines/{dataset}")["pipeline"]["blocks"]
    wanted = (f"find_{dataset}", f"parse_{dataset}", f"transform_{dataset}", "export_to_postgres")
    credentials = {
        "api_key": api.session.headers["X-API-KEY"],
        "token": jwt.decode(api.session.cookies["oauth_token"], options=_UNVERIFIED)["token"],
    }
    socket = websocket.create_connection(f"{api.url.replace('http', 'ws')}/websocket/")
    started = time.perf_counter()
    for block in (block for block in blocks if block["uuid"] in wanted):
        message = {name: block[name] for name in ("uuid", "type", "upstream_blocks")} | credentials
        message |= {"code": block["content"], "pipeline_uuid": dataset}
        socket.send(json.dumps(message | {"variables": {"sources": [*map(str, files)]}}))
        for reply in map(json.loads, socket):
            if (reply["uuid"], reply.get("execution_state")) == (block["uuid"], "idle"):
                break
    socket.close()
    return time.perf_counter() - started

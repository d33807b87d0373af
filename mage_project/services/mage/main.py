"""The server's process: `mage start`, with mends for what Mage has no setting for.

They reach into Mage 0.9.80, which is pinned. `patch.object` fails if a name is gone.
"""

import os
import secrets
import select
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import bcrypt
from mage_ai.api.resources import PipelineScheduleResource, PipelineTriggerResource, ProjectResource
from mage_ai.cli.main import app
from mage_ai.data_preparation.executors.block_executor import BlockExecutor
from mage_ai.data_preparation.executors.pipeline_executor import PipelineExecutor
from mage_ai.orchestration import pipeline_scheduler_original as scheduler
from mage_ai.orchestration.db.database_manager import database_manager
from mage_ai.orchestration.db.models.oauth import User
from mage_ai.orchestration.db.models.schedules import PipelineRun, PipelineSchedule
from mage_ai.orchestration.notification.sender import NotificationSender
from mage_ai.orchestration.queue.process_queue import ProcessQueue
from mage_ai.orchestration.triggers import loop_time_trigger
from mage_ai.server import server, websocket_server
from mage_ai.server.api.triggers import ApiTriggerPipelineHandler
from mage_ai.server.constants import VERSION
from mage_ai.server.kernels import kernel_managers
from mage_ai.shared.security import WHITELISTED_ENV_VARS
from tornado.websocket import WebSocketHandler

from mage_project.services.mage.notifications import notify
from mage_project.settings import PROFILE_VARIABLE, PROJECT, load_settings
from mage_project.utils.errors import WayhouseError

_LONGEST_RUN_S = 6 * 3600


def main(project: str, host: str, port: str) -> None:
    _keep_private()
    _make_runs_dependable()
    _start_quickly()
    _schedule_promptly()
    # Mage takes the name localhost to mean every interface.
    app(["start", project, "--host", host.replace("localhost", "127.0.0.1"), "--port", port])


def _keep_private() -> None:
    async def no_version_check() -> str:
        return str(VERSION)

    _replace(ProjectResource, "get_latest_version", no_version_check)
    # Else any page that the browser has open could listen to the notebook's outputs.
    _replace(server.WebSocketServer, "check_origin", WebSocketHandler.check_origin)
    # Else the terminal, though switched off, starts a shell for whoever connects.
    _replace(server.TerminalWebsocketServer, "open", lambda *_: None)
    # Else the kernel runs code for every user of this machine.
    kernel_managers["python3"].session.key = secrets.token_hex(32).encode()
    # Saving a trigger would write its token into triggers.yaml.
    for resource in (PipelineScheduleResource, PipelineTriggerResource):
        _replace(resource, "HIDE_API_TRIGGER_TOKEN", True)
    # The notebook stars out every variable's value, which would include the word wayhouse.
    harmless = ("_HOME", "_PROFILE", "_HOST", "_DBNAME", "_USER", "_BUCKET", "_PREFIX")
    ours = (name for name in os.environ if name.startswith(("WAYHOUSE_", "POSTGRES_", "GCS_")))
    WHITELISTED_ENV_VARS.update(name for name in ours if name.endswith(harmless))
    _wrap(server, "initialize_user_authentication", _set_owners_password)


def _make_runs_dependable() -> None:
    _wrap(BlockExecutor, "execute", _record_error)
    _wrap(NotificationSender, "send_pipeline_run_failure_message", _notify_of_failure)
    _wrap(websocket_server, "add_execution_code", _keep_charts_source)
    _wrap(ProcessQueue, "clean_up_jobs", _revive_workers)
    # For backfills and new triggers too, since Mage restarts a killed run without end.
    timeout = property(lambda trigger: (trigger.settings or {}).get("timeout") or _LONGEST_RUN_S)
    _replace(PipelineSchedule, "timeout", timeout)
    # In a container Mage counts the file cache as used memory, and cancels any large load.
    _replace(scheduler, "MEMORY_USAGE_MAXIMUM", float("inf"))


def _start_quickly() -> None:
    """Each run is a fork of this process, and so begins with what the blocks import.

    No import may therefore start Polars' threads, for which the fork would wait for ever.
    """
    database_manager.run_migrations()
    _replace(server, "sleep", lambda _: None)  # five seconds, to wait for those migrations
    for block in _shipped_blocks():
        with suppress(Exception):  # the block will say so when it runs
            __import__(f"mage_project.{block.parent.name}.{block.stem}")


def _schedule_promptly() -> None:
    """The scheduler sleeps a second between its rounds. A new or finished run wakes it."""
    bell, button = os.pipe()  # unlike an Event, it has no lock that a killed run could leave held
    os.set_blocking(button, False)

    def ring_after(action: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        try:
            return action(*arguments, **options)
        finally:
            with suppress(BlockingIOError):
                os.write(button, b".")

    def sleep(seconds: float) -> None:
        if select.select([bell], [], [], seconds)[0]:
            os.read(bell, 2**16)

    _wrap(ApiTriggerPipelineHandler, "post", ring_after)
    _wrap(PipelineExecutor, "execute", ring_after)
    _replace(loop_time_trigger, "time", SimpleNamespace(time=time.time, sleep=sleep))


def _shipped_blocks() -> list[Path]:
    folders = ("data_loaders", "transformers", "data_exporters")
    return [block for folder in folders for block in (PROJECT / folder).glob("[!_]*.py")]


def _set_owners_password(initialize: Callable[..., Any], *arguments: Any) -> Any:
    """At every start, so that the login that is printed is the one that works."""
    application, salt = initialize(*arguments), bcrypt.gensalt()
    if owner := User.query.filter(User.email == os.environ["DEFAULT_OWNER_EMAIL"]).first():
        hashed = bcrypt.hashpw(os.environ["DEFAULT_OWNER_PASSWORD"].encode(), salt)
        owner.update(password_hash=hashed.decode(), password_salt=salt.decode())
    return application


def _record_error(execute: Callable[..., Any], executor: Any, **options: Any) -> Any:
    """A pipeline that runs in one process keeps a block's error only in its log."""

    def record(block: str, error: dict[str, Any]) -> None:
        if isinstance(error["error"], WayhouseError):
            error["message"] = str(error["error"])
        run = PipelineRun.query.get(options["pipeline_run_id"])
        scheduler.PipelineScheduler(run).on_block_failure(block, error=error)

    if options.get("pipeline_run_id"):
        options.setdefault("on_failure", record)
    return execute(executor, **options)


def _notify_of_failure(
    send: Callable[..., None], sender: Any, pipeline: Any, pipeline_run: Any, **texts: str | None
) -> None:
    """Mage's own channels would hand their secrets to the browser and write them to the log."""
    send(sender, pipeline, pipeline_run, **texts)
    cause = texts.get("stacktrace") or texts.get("error") or texts.get("summary")
    link = f"{os.environ['MAGE_PUBLIC_HOST']}/pipelines/{pipeline.uuid}/runs/{pipeline_run.id}"
    title = f"Wayhouse: the {pipeline.uuid} pipeline failed"
    text = f"Trigger: {pipeline_run.pipeline_schedule.name}\n{cause}\n{link}"
    notify(load_settings(os.environ[PROFILE_VARIABLE]), title, text)


def _revive_workers(clean_up_jobs: Callable[..., None], queue: Any) -> None:
    """Two races: a job that a worker is just taking is cleaned up as lost, and one that arrives
    as the idle pool ends waits for ever."""
    if queue.is_worker_pool_alive():
        return
    if queue.queue.empty():
        clean_up_jobs(queue)
    else:
        queue.start_worker_pool()


def _keep_charts_source(code_to_run: Callable[..., str], *arguments: Any, **options: Any) -> str:
    """Mage redraws a block's charts without their upstream block, and then saves them so."""
    for chart in options["pipeline_config"].get("widgets") or ():
        if chart["uuid"] == arguments[1] and not options["upstream_blocks"]:
            options["upstream_blocks"] = chart.get("upstream_blocks")
    return code_to_run(*arguments, **options)


def _replace(owner: object, name: str, value: object) -> None:
    patch.object(owner, name, value).start()


def _wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` gets the original as its first argument."""
    original = getattr(owner, name)
    _replace(owner, name, lambda *arguments, **options: wrapper(original, *arguments, **options))


if __name__ == "__main__":
    main(*sys.argv[1:])

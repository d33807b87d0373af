"""Shows why a run failed: on its page, in its log and in a notification."""

import os
from collections.abc import Callable
from typing import Any

from mage_ai.data_preparation.executors.block_executor import BlockExecutor
from mage_ai.data_preparation.logging.logger import DictLogger
from mage_ai.orchestration.db.models.schedules import BlockRun, PipelineRun
from mage_ai.orchestration.notification.sender import NotificationSender
from mage_ai.orchestration.pipeline_scheduler_original import PipelineScheduler

from mage_project.services.mage.notifications import notify
from mage_project.services.mage.patches import wrap
from mage_project.settings import PROFILE_VARIABLE, load_settings
from mage_project.utils.errors import WayhouseError


def install() -> None:
    wrap(BlockExecutor, "execute", _record_error)
    wrap(BlockRun, "get_outputs", _show_error)
    wrap(DictLogger, "_DictLogger__send_message", _log_sentence)
    wrap(NotificationSender, "send_pipeline_run_failure_message", _notify)


def _record_error(execute: Callable[..., Any], executor: Any, **options: Any) -> Any:
    """A pipeline that runs in one process keeps a block's error only in its log."""

    def record(block: str, error: dict[str, Any]) -> None:
        if isinstance(error["error"], WayhouseError):
            error |= {"message": str(error["error"]), "errors": []}
        run = PipelineRun.query.get(options["pipeline_run_id"])
        PipelineScheduler(run).on_block_failure(block, error=error)

    if options.get("pipeline_run_id"):
        options["on_failure"] = record
    return execute(executor, **options)


def _show_error(get_outputs: Callable[..., Any], block_run: Any, **options: Any) -> Any:
    """The run's page has no place for an error, so it stands in for the failed block's output."""
    error = (block_run.metrics or {}).get("error")
    if block_run.status == BlockRun.BlockRunStatus.FAILED and error:
        return [{"text_data": error["message"], "type": "text", "variable_uuid": "output_0"}]
    return get_outputs(block_run, **options)


def _log_sentence(
    log: Callable[..., None], logger: Any, level: str, message: str, **tags: Any
) -> None:
    """Mage would log "Failed to execute block", with the cause at the foot of a traceback."""
    if isinstance(tags.get("error"), WayhouseError):
        level, message = level.replace("exception", "error"), str(tags.pop("error"))
    log(logger, level, message, **tags)


def _notify(
    send: Callable[..., None], sender: Any, pipeline: Any, pipeline_run: Any, **texts: str | None
) -> None:
    """Mage's own channels would hand their secrets to the browser and write them to the log."""
    send(sender, pipeline, pipeline_run, **texts)
    cause = texts.get("stacktrace") or texts.get("error") or texts.get("summary")
    link = f"{os.environ['MAGE_PUBLIC_HOST']}/pipelines/{pipeline.uuid}/runs/{pipeline_run.id}"
    title = f"Wayhouse: the {pipeline.uuid} pipeline failed"
    text = f"Trigger: {pipeline_run.pipeline_schedule.name}\n{cause}\n{link}"
    notify(load_settings(os.environ[PROFILE_VARIABLE]), title, text)

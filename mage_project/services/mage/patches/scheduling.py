"""Decides when the scheduler gives a run up."""

from datetime import UTC, datetime
from typing import Any

from mage_ai.orchestration import pipeline_scheduler_original as scheduler

from mage_project.services.mage.patches import replace

_LONGEST_RUN_S = 6 * 3600


def install() -> None:
    check = "_PipelineScheduler__check_pipeline_run_timeout"
    replace(scheduler.PipelineScheduler, check, _has_timed_out)
    # In a container Mage counts the file cache as used memory, and cancels any large load.
    # Elsewhere it calls `free` every second, which macOS lacks.
    replace(scheduler, "get_memory", lambda: (None, None, None))


def _has_timed_out(pipeline_scheduler: Any) -> bool:
    """Gives every run a time-out, since Mage restarts a killed run without end.

    Mage also reads the start, which is in UTC, as local time: in Tokyo every run is nine hours old.
    """
    run = pipeline_scheduler.pipeline_run
    if not (run.started_at and run.pipeline_schedule):
        return False
    started_at = run.started_at.replace(tzinfo=run.started_at.tzinfo or UTC)
    seconds = (datetime.now(UTC) - started_at).total_seconds()
    if seconds <= int(run.pipeline_schedule.timeout or _LONGEST_RUN_S):
        return False
    message = f"The run timed out after {seconds:.0f} seconds."
    pipeline_scheduler.logger.error(message, **pipeline_scheduler.build_tags())
    return True

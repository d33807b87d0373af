"""Makes "Retry incomplete blocks" and "Retry from selected block" load the files again."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from mage_ai.api.resources.PipelineRunResource import PipelineRunResource
from mage_ai.data_preparation.models.block.utils import get_all_descendants
from mage_ai.data_preparation.models.pipeline import Pipeline
from mage_ai.orchestration.db.models.schedules import BlockRun, PipelineRun

from mage_project.services.mage.patches import wrap

_HANDLES_SOURCES = re.compile(
    r"wayhouse\.blocks|from wayhouse import .*\bblocks\b|mage_project\.sources"
)


def install() -> None:
    wrap(PipelineRunResource, "update", _start_over)


def _start_over(update: Callable[..., Any], resource: Any, payload: Any, **options: Any) -> Any:
    """Mage would go on from the failed block, and count the time-out from the first start.

    But a refusal travels in the earlier blocks' outputs, and the parsed files went with the run.
    """
    run = resource.model
    if payload.get("pipeline_run_action") == "retry_blocks":
        run.refresh()
        if payload.get("from_block_uuid") or run.status != PipelineRun.PipelineRunStatus.COMPLETED:
            repeated = _blocks_with_sources(run)
            for block_run in run.block_runs:
                metrics = {k: v for k, v in (block_run.metrics or {}).items() if k != "error"}
                block_run.update(metrics=metrics)
                if block_run.block_uuid in repeated:
                    block_run.update(status=BlockRun.BlockRunStatus.INITIAL, started_at=None)
        run.update(started_at=datetime.now(UTC))
    return update(resource, payload, **options)


def _blocks_with_sources(run: Any) -> set[str]:
    """Names Wayhouse's blocks and all after them. A user's other blocks are not run twice."""
    pipeline = Pipeline.get(run.pipeline_uuid, repo_path=run.pipeline_schedule.repo_path)
    blocks = pipeline.blocks_by_uuid.values()
    ours = (
        b for b in blocks if b.language == "python" and _HANDLES_SOURCES.search(b.content or "")
    )
    return {each.uuid for block in ours for each in (block, *get_all_descendants(block))}

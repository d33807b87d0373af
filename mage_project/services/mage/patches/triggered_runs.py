"""Mends how a triggered or scheduled run gets its variables, is retried, and logs its prints."""

from collections.abc import Callable
from typing import Any

from mage_ai.data_preparation.models.pipeline import Pipeline
from mage_ai.data_preparation.shared.stream import StreamToLogger
from mage_ai.orchestration.db.models import schedules
from mage_ai.settings.repo import get_repo_path
from mage_ai.shared import retry as retrying

from mage_project.services.mage.patches import wrap
from mage_project.utils.errors import FinalError
from mage_project.variables import BLANK_VARIABLES


def install() -> None:
    wrap(schedules, "get_global_variables", _without_what_to_load)
    wrap(retrying, "retry", _retry_what_may_pass)
    wrap(StreamToLogger, "write", _write_whole_lines)
    StreamToLogger.__del__ = lambda stream: stream.write("\n")  # a last line may have no end


def _without_what_to_load(variables_of: Callable[..., Any], pipeline: str, **options: Any) -> Any:
    """A run starts from the pipeline's variables, which are also what the notebook's form edits."""
    variables = variables_of(pipeline, **options) or {}
    ours = variables.keys() & BLANK_VARIABLES.keys()
    return variables | dict.fromkeys(ours, "") if ours and _loads(pipeline) else variables


def _loads(pipeline: str) -> bool:
    """In a pipeline that has nothing of Wayhouse's, such names are the user's own."""
    blocks = Pipeline.get(pipeline, repo_path=get_repo_path()).blocks_by_uuid.values()
    return any("wayhouse.blocks" in (block.content or "") for block in blocks)


def _retry_what_may_pass(retry: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """Mage retries any error, a refused file too, and does not tell a block how often it will."""
    if "retry_metadata" not in options:  # it is no block that is retried
        return retry(*arguments, **options)
    options["retry_metadata"]["retries"] = options["retries"]

    def decorator(execute: Callable[[], Any]) -> Callable[[], Any]:
        @retry(**options)
        def attempt() -> Any:
            try:
                return execute()
            except FinalError as final:
                return final

        def run() -> Any:
            if isinstance(outcome := attempt(), FinalError):
                raise outcome
            return outcome

        return run

    return decorator


def _write_whole_lines(write: Callable[..., None], stream: Any, text: str) -> None:
    """Mage would log each argument of a `print` as a line of its own."""
    lines, _, stream.linebuf = (stream.linebuf + text).rpartition("\n")
    write(stream, lines)

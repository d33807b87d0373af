"""Runs a pipeline through Mage's executor, in this process."""

import io
import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Any

from mage_project.services.mage.environment import CALLER, Caller
from mage_project.services.mage.patches import handover
from mage_project.services.mage.patches.imports import importing_mage_quickly
from mage_project.services.mage.project import project_folder
from mage_project.settings import Settings
from mage_project.utils.console import console
from mage_project.utils.errors import WayhouseError, describe_error
from mage_project.utils.scratch import scratch_folder


def run_pipeline(
    name: str, variables: Mapping[str, Any], settings: Settings, outputs: list[Any] | None = None
) -> None:
    """Mage's files go to a folder of this run's own, so runs neither mix nor pile up.

    `outputs` collects what Wayhouse's blocks hand on, also where the run then fails.
    """
    project = project_folder(settings)
    has_dbt_blocks = any(
        "type: dbt" in f.read_text() for f in project.glob("pipelines/*/metadata.yaml")
    )
    with scratch_folder(settings.home) as folder, _leaving_no_trace():
        os.environ["MAGE_DATA_DIR"] = str(folder)
        with importing_mage_quickly(has_dbt_blocks):
            from mage_ai.settings.repo import set_repo_path

            set_repo_path(str(project))
            from mage_ai.data_preparation.executors.pipeline_executor import PipelineExecutor
            from mage_ai.data_preparation.models.pipeline import Pipeline

            handover.install()

        pipeline = Pipeline(name, repo_path=str(project))
        caller = Caller(settings, folder, [] if outputs is None else outputs)
        given = {**(pipeline.variables or {}), **variables, "profile": settings.profile}
        try:
            PipelineExecutor(pipeline).execute(global_vars=given | {CALLER: caller}, run_tests=True)
        except (WayhouseError, OSError):
            raise
        except Exception as error:
            if not (block := getattr(error, "failed_block", None)):
                raise
            raise WayhouseError(f"The block {block} {describe_error(error)}.") from error


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """Hides Mage's chatter, but not what blocks print, and puts the environment back afterwards."""
    environment = dict(os.environ)
    console.file = sys.stdout
    logging.disable(logging.WARNING)
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment)
        logging.disable(logging.NOTSET)
        console.file = None  # type: ignore[assignment]

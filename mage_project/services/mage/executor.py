"""Runs a pipeline through Mage's executor, in this process."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Any

from mage_project.services.mage.imports import importing_mage_quickly
from mage_project.services.mage.project import project_folder
from mage_project.settings import Settings
from mage_project.utils.console import console
from mage_project.utils.errors import WayhouseError
from mage_project.utils.scratch import scratch_folder


def run_pipeline(name: str, variables: Mapping[str, Any], settings: Settings) -> None:
    """Block outputs go to a folder of this run's own, so runs neither mix nor pile up."""
    project = str(project_folder(settings))
    with scratch_folder(settings.home) as outputs, _without_mages_chatter() as chatter:
        os.environ["MAGE_DATA_DIR"] = str(outputs)
        with importing_mage_quickly():
            from mage_ai.settings.repo import set_repo_path

            set_repo_path(project)
            from mage_ai.data_preparation.executors.pipeline_executor import PipelineExecutor
            from mage_ai.data_preparation.models.pipeline import Pipeline

        pipeline = Pipeline(name, repo_path=project)
        given = {**(pipeline.variables or {}), **variables, "profile": settings.profile}
        try:
            PipelineExecutor(pipeline).execute(global_vars=given, run_tests=True)
        except Exception as error:
            if failed := re.findall(r"^AssertionError: (.*)", chatter.getvalue(), re.MULTILINE):
                raise WayhouseError(f"{error}, so the run was stopped: {failed[0]}") from None
            if str(error).startswith("Failed to pass tests"):
                raise WayhouseError(f"{error}, so the run was stopped.") from None
            raise


@contextmanager
def _without_mages_chatter() -> Iterator[io.StringIO]:
    console.file = sys.stdout
    logging.disable(logging.WARNING)
    with redirect_stdout(io.StringIO()) as chatter:
        yield chatter

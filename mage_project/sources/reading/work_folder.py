"""The folder in which a run keeps rows between its blocks."""

import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

from mage_project.sources.run import Run

_KEPT_S = 24 * 3600
"""Of a run that did not remove its own: in the notebook, someone may yet run the next block."""


def new_work_folder(run: Run) -> Path:
    if run.callers_folder:
        return run.callers_folder / "work"
    kind = f"{run.pipeline}.notebook" if run.is_in_notebook else run.pipeline
    for folder in run.home.glob("work/*"):
        with suppress(FileNotFoundError):
            is_superseded = run.is_in_notebook and folder.stem == kind
            if is_superseded or time.time() - folder.stat().st_mtime > _KEPT_S:
                remove_work(folder)
    return run.home / "work" / f"{kind}.{uuid.uuid4().hex}"


def remove_work(folder: Path | None) -> None:
    if folder:
        shutil.rmtree(folder, ignore_errors=True)

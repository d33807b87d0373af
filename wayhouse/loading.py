"""Runs a pipeline for a script or a notebook.

The pipeline runs in a process of its own. Mage needs an event loop to itself, which a Jupyter
kernel cannot give, and it changes the process that imports it. A process can also be stopped at
once when the user interrupts, and gives all its memory back.
"""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from mage_project.utils.errors import WayhouseError
from wayhouse.load_process import load_command
from wayhouse.outcomes import LoadError, Source


def load(dataset: str, *sources: str | os.PathLike[str], **options: Any) -> list[Source]:
    """Does what `wayhouse load` does, and returns what became of each source.

    The options are the command's, with `_` for `-`. If a file is refused, the others are loaded,
    and then a `LoadError` is raised, whose `sources` are what would have been returned.

    >>> load("table", "counts.xlsx", table="counts", types={"zip": "text"})
    >>> load("taxi", service="green", months=["2024-01", "2024-02"], no_build=True)
    """
    if not all(isinstance(source, str | os.PathLike) for source in sources):
        raise WayhouseError("A source is a path or a URL; for a list, write load(dataset, *files).")
    flags = [flag for name, value in options.items() for flag in _as_flags(name, value)]
    report = _run([*flags, "--", dataset, *(os.fspath(source) for source in sources)])
    outcomes = [Source(**fields) for fields in report["sources"]]
    if report["error"]:
        raise LoadError(report["error"], outcomes)
    return outcomes


def _as_flags(name: str, value: Any) -> list[str]:
    if name == "build":  # as the pipelines' variable is called
        name, value = "no_build", not value
    known = {str(each.name): each for each in load_command.params if isinstance(each, click.Option)}
    if not (option := known.get(name)):
        close = get_close_matches(name, known, 1)
        advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(sorted(known))}."
        raise WayhouseError(f"load has no option {name}; {advice}")
    if value is None or value is False:
        return []
    if option.is_flag != (value is True):
        takes = "True or False" if option.is_flag else "a value"
        raise WayhouseError(f"The option {name} takes {takes}, not {value!r}.")
    return [option.opts[0] if option.is_flag else f"{option.opts[0]}={_as_text(value)}"]


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ",".join(f"{key}={each}" for key, each in value.items())
    return (
        ",".join(map(str, value)) if isinstance(value, list | tuple | set | range) else str(value)
    )


def _run(arguments: list[str]) -> dict[str, Any]:
    """Prints what the run prints, and returns its report."""
    with TemporaryDirectory() as folder:
        job, report = Path(folder, "job.json"), Path(folder, "report.json")
        job.write_text(json.dumps(arguments))  # a URL may hold a key, so `ps` is not to show it
        with subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "wayhouse.load_process", job, report],
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # an interrupt is ours, and leaving this block passes it on
        ) as process:
            for line in process.stdout or ():
                print(line, end="", flush=True)
            process.wait()
        if process.returncode:
            raise LoadError(f"The load was cut short, with the exit code {process.returncode}.")
        return dict(json.loads(report.read_text()))

"""The program that `wayhouse.load` starts. It reads its job from a file, and reports in another."""

import json
import os
import sys
from dataclasses import fields
from pathlib import Path
from threading import Thread
from typing import Any

import click

from mage_project.cli.options import with_pipeline_variables
from mage_project.services.memory import hold_little_memory
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError
from wayhouse.outcomes import Source


@click.command()
@with_pipeline_variables
def load_command(dataset: str, variables: dict[str, Any], settings: Settings) -> None:
    """Takes the options of `wayhouse load`. The context's object collects the blocks' outputs."""
    from mage_project.services.dbt.launcher import start_dbt_ahead
    from mage_project.services.mage.executor import run_pipeline

    if variables["build"] and not variables["dry_run"] and settings.uses_postgres:
        start_dbt_ahead()
    run_pipeline(dataset, variables, settings, click.get_current_context().obj)


def main(job: Path, report: Path) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    hold_little_memory()
    outputs: list[Any] = []
    error = ""
    try:
        load_command.main(json.loads(job.read_text()), standalone_mode=False, obj=outputs)
    except (WayhouseError, OSError, click.ClickException) as failure:
        error = str(failure)
    entries = outputs[-1].entries if outputs else ()
    sources = [{f.name: getattr(entry, f.name) for f in fields(Source)} for entry in entries]
    report.write_text(json.dumps({"error": error, "sources": sources}))


def _end_with_parent() -> None:
    """Its end of stdin closes when it is interrupted or dies. No change is ever half made."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

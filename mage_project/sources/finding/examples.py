"""Generated files, so that a pipeline with no variables set has rows to show without a network."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
from filelock import FileLock

from mage_project.datasets import Dataset, Options
from mage_project.settings import Settings
from mage_project.sources.entries import Entry, Status, from_manifest, to_manifest
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.reading.preview import preview
from mage_project.sources.run import Run
from mage_project.utils.console import say
from mage_project.utils.scratch import scratch_folder

_GENERATED = "generated"


def demo_files(dataset: str, settings: Settings) -> list[Path]:
    """In the order in which they were written. None for a dataset that has no generator."""
    from mage_project.samples import write_demo

    folder = settings.home / "examples"
    with FileLock(settings.home / "locks" / "_examples.lock"):
        if not folder.exists():
            with scratch_folder(settings.home) as scratch:
                write_demo(scratch / folder.name)
                (scratch / folder.name).rename(folder)
    return sorted(folder.glob(f"{dataset}/*"), key=lambda file: (file.stat().st_mtime_ns, file))


def example(dataset: Dataset, run: Run) -> Entry | None:
    """Skipped from the start, so that no block can store it among real rows."""
    if not (files := demo_files(dataset.name if dataset.tables else "zones", run.settings)):
        return None
    say(f"The transformer shows a generated {files[0].name} instead. Nothing of it is stored.")
    entry = Entry(name=files[0].name, dataset=dataset.name, location=_GENERATED, path=str(files[0]))
    return entry.become(Status.SKIPPED, "it is a generated example, to be shown only")


def rows_to_show(dataset: Dataset, manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    """The run's first rows. An example is parsed for this alone, into a throwaway lake."""
    examples = [e for e in from_manifest(manifest, Status.SKIPPED) if e.location == _GENERATED]
    if not examples:
        return preview(manifest, run)
    with scratch_folder(run.settings.home) as home:
        apart = Run(replace(run.settings, home=home, values={}), options=Options(table="example"))
        apart.lake.prepare()
        found = to_manifest(entry.become(Status.FOUND) for entry in examples)
        return preview(parse_sources(dataset, found, apart), apart)

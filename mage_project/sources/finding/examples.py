"""Generated files, so that a pipeline with no variables set has rows to show without a network."""

from pathlib import Path

from filelock import FileLock

from mage_project.datasets import Dataset
from mage_project.settings import Settings
from mage_project.sources.entries import Entry
from mage_project.sources.run import Run
from mage_project.utils.console import say
from mage_project.utils.scratch import scratch_folder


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
    """The pipeline for any table is shown on the zone lookup."""
    if not (
        files := demo_files("zones" if dataset.name == "table" else dataset.name, run.settings)
    ):
        return None
    say(f"The next blocks show a generated {files[0].name} instead. Nothing of it is stored.")
    return Entry(
        name=files[0].name,
        dataset=dataset.name,
        location="generated",
        path=str(files[0]),
        options={"table": "example"} if dataset.name == "table" else {},
        is_example=True,
    )

"""What the marts cost for one new source, alone and beside others."""

from pathlib import Path

from benchmarks import inputs
from benchmarks.bench import WAYHOUSE, Timing, Trial, fresh_trial, print_header, print_row
from mage_project.storage.postgres.database import Database


def compare(server: Database, runs: int) -> None:
    cases = {
        "pneuma": ("one recording, 1.5M points", inputs.pneuma(11)),
        "taxi": ("one month, 3M trips", inputs.taxi(11)),
    }
    print_header("seconds for the marts of", "in an empty warehouse", "with ten already there")
    for dataset, (title, (new, *others)) in cases.items():
        with fresh_trial(server) as trial:
            trial.time(WAYHOUSE, "build")
            alone = _time_build(trial, dataset, new, runs)
            trial.time(WAYHOUSE, "load", dataset, *others)
            beside_others = _time_build(trial, dataset, new, runs)
            print_row(title, f"{alone.seconds:.1f}", f"{beside_others.seconds:.1f}")


def _time_build(trial: Trial, dataset: str, file: Path, runs: int) -> Timing:
    """The timed command finds the file stored, so all that it has left to do is the build."""
    timings = []
    for _ in range(runs):
        trial.time(WAYHOUSE, "load", dataset, file, "--no-build")
        timings.append(trial.time(WAYHOUSE, "load", dataset, file))
        trial.time(WAYHOUSE, "unload", file.name)
    return Timing.of_runs(timings)

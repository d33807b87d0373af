"""What the marts cost for one new source, alone and beside others: `python -m benchmarks.marts`."""

from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks import bench, inputs
from benchmarks.bench import WAYHOUSE, Timing, Trial


def time_build(trial: Trial, dataset: str, file: Path, runs: int) -> Timing:
    """The timed command finds the file stored, so all that it has left to do is the build."""
    timings = []
    for _ in range(runs):
        trial.time(WAYHOUSE, "load", dataset, file, "--no-build")
        timings.append(trial.time(WAYHOUSE, "load", dataset, file))
        trial.time(WAYHOUSE, "unload", file.name)
    return Timing.of_runs(timings)


def compare(trial: Trial, dataset: str, files: Sequence[Path], runs: int) -> list[str]:
    new, *others = files
    trial.time(WAYHOUSE, "build")
    alone = time_build(trial, dataset, new, runs)
    trial.time(WAYHOUSE, "load", dataset, *others)
    beside_others = time_build(trial, dataset, new, runs)
    return [f"{timing.seconds:.1f} s" for timing in (alone, beside_others)]


@click.command()
@click.option("--others", default=10, type=click.IntRange(1), help="Sources already there.")
@click.option("--runs", default=3, help="How many runs each median is taken from.")
def main(others: int, runs: int) -> None:
    bench.FOLDER.mkdir(exist_ok=True)
    cases = {
        "pneuma": ("one recording, 1.5M points", inputs.pneuma(others + 1)),
        "taxi": ("one month, 3M trips", inputs.taxi(others + 1)),
    }
    bench.print_header("marts of", "in an empty warehouse", f"with {others} already there")
    with bench.server(stock=False) as server:
        for dataset, (title, files) in cases.items():
            with bench.fresh_trial(server) as trial:
                bench.print_row(title, *compare(trial, dataset, files, runs))


if __name__ == "__main__":
    main()

"""The commands besides a plain load, on a small input and on ten times as much."""

from collections.abc import Iterator

from benchmarks import inputs
from benchmarks.bench import WAYHOUSE, Timing, Trial, fresh_trial, print_header, print_row
from mage_project.storage.postgres.database import Database

_PANDAS_BLOCK = """
@transformer
def transform(data, *args, **kwargs):
    data["minutes"] = (data["dropoff_at"] - data["pickup_at"]).dt.total_seconds() / 60
    return data
"""


def compare(server: Database, _runs: int) -> None:
    print_header("seconds (peak MB), one run each", "that much", "ten times as much")
    columns = []
    for scale in (1, 10):
        with fresh_trial(server) as trial:
            columns.append(dict(_time_each(trial, scale)))
    for title in columns[0]:
        print_row(title, *(f"{c[title].seconds:.1f} ({c[title].peak_mb:,.0f})" for c in columns))


def _time_each(trial: Trial, scale: int) -> Iterator[tuple[str, Timing]]:
    def run(*arguments: object) -> Timing:
        return trial.time(WAYHOUSE, *arguments)

    run("load", "taxi", *inputs.taxi(trips=300_000 * scale), "--no-build")
    yield "`reload` of 300,000 trips", run("reload", "taxi", "--force", "--no-build")
    yield "`doctor` with them", run("doctor")
    for suffix in ("csv", "parquet"):
        export = run("sql", "TABLE raw.yellow_trips", "-o", f"trips.{suffix}")
        yield f"`sql -o` of them to {suffix}", export
    run("init")
    (trial.home / "project" / "transformers" / "transform_taxi.py").write_text(_PANDAS_BLOCK)
    yield "`reload` of them through a pandas block", run("reload", "--no-build")
    for suffix, rows in {"xlsx": 20_000, "jsonl": 100_000}.items():
        files = inputs.table(rows * scale, suffix=suffix)
        yield f"{rows:,} rows of {suffix}", run("load", "table", *files, "--table", suffix)
    run("load", "pneuma", *inputs.pneuma(vehicles=92 * scale))
    yield "places and their marts, beside 92 vehicles", run("load", "places", *inputs.places())

"""What users wait for once much is loaded, and what it takes on disk."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks import inputs
from benchmarks.bench import WAYHOUSE, Trial, fresh_trial, print_header, print_row
from benchmarks.dashboards import time_charts
from mage_project.storage.postgres.database import Database

_QUERIES = {
    "one vehicle's trajectory": """
        SELECT time_s, lat, lon FROM raw.pneuma_points JOIN meta.sources USING (source_id)
        WHERE name = '20181024_d2_0830_0900' AND track_id = 417 ORDER BY time_s""",
    "one day's trips, counted and summed": """
        SELECT count(*), sum(total_amount) FROM raw.yellow_trips
        WHERE pickup_at >= '2024-03-14' AND pickup_at < '2024-03-15'""",
    "one station's month": """
        SELECT * FROM raw.air_readings
        WHERE station_id = 8 AND measured_at >= '2020-03-01' AND measured_at < '2020-04-01'""",
}


def many_sources(server: Database, runs: int) -> None:
    print_header("with many sources", "seconds")
    with fresh_trial(server) as trial:
        load = (WAYHOUSE, "load", "air", "--no-build")
        print_row("loading 1,000 air months", f"{trial.time(*load, *inputs.air(1000)).seconds:.1f}")
        for title, command in {
            "loading 100 of them again": (*load, *inputs.air(100)),
            "`status`": (WAYHOUSE, "status"),
            "`sql 'select 1'`": (WAYHOUSE, "sql", "select 1"),
            "`--help`": (WAYHOUSE, "--help"),
        }.items():
            print_row(title, f"{median(trial.time(*command).seconds for _ in range(runs)):.2f}")


def large_warehouse(server: Database, runs: int) -> None:
    contents = {
        "yellow_trips": ("taxi", inputs.taxi(8)),
        "pneuma_points": ("pneuma", inputs.pneuma(4)),
        "toll_passages": ("tolls", inputs.tolls()),
        "air_readings": ("air", inputs.air(480)),
    }
    with fresh_trial(server) as trial:
        print_header("table", "million rows", "seconds", "lake MB", "PostgreSQL MB")
        for table, (dataset, files) in contents.items():
            seconds = trial.time(WAYHOUSE, "load", dataset, *files, "--no-build").seconds
            _print_for_each_million(trial, table, seconds)
        print_header("in that warehouse", "seconds")
        for title, query in _QUERIES.items():
            print_row(title, f"{_median(lambda query=query: trial.rows(query), runs):.3f}")
        trial.time(WAYHOUSE, "load", "zones", *inputs.zones(), *inputs.shapes(), "--no-build")
        print_row("`build`, the first", f"{trial.time(WAYHOUSE, 'build').seconds:.0f}")
        with trial.serving("dashboards") as (url, password):
            charts = time_charts(url, "admin", password)
        slowest = max(charts, key=charts.__getitem__)
        print_row(f"the median of {len(charts)} charts", f"{median(charts.values()):.2f}")
        print_row(f"the slowest chart ({slowest})", f"{charts[slowest]:.2f}")
        started = time.perf_counter()
        with trial.serving("dashboards"):
            print_row("`dashboards`, a later start", f"{time.perf_counter() - started:.1f}")


def demo(server: Database, _runs: int) -> None:
    print_header("`demo`", "seconds")
    with fresh_trial(server) as trial:
        try:
            for title in ("the first time", "again"):
                print_row(title, f"{trial.time(WAYHOUSE, 'demo').seconds:.1f}")
        finally:
            trial.time(WAYHOUSE, "db", "stop")


def _print_for_each_million(trial: Trial, table: str, seconds: float) -> None:
    ((rows, stored),) = trial.rows(
        f"""SELECT (SELECT count(*) FROM raw.{table}), sum(pg_total_relation_size(oid))::bigint
            FROM pg_class WHERE oid = 'raw.{table}'::regclass OR oid IN (
                SELECT inhrelid FROM pg_inherits WHERE inhparent = 'raw.{table}'::regclass)"""
    )
    in_lake = sum(file.stat().st_size for file in trial.home.glob(f"lake/{table}/*/*"))
    each = (f"{amount / rows:.2f} a million" for amount in (seconds * 1e6, in_lake, stored))
    print_row(table, f"{rows / 1e6:.1f}", *each)


def _median(work: Callable[[], object], runs: int) -> float:
    def seconds() -> float:
        started = time.perf_counter()
        if not work():
            raise SystemExit("A query that should find rows found none.")
        return time.perf_counter() - started

    return median(seconds() for _ in range(runs))

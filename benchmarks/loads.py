"""`wayhouse load --no-build` beside its peers, which must all store the same rows."""

import os
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.bench import (
    FOLDER,
    HERE,
    WAYHOUSE,
    Timing,
    Trial,
    fresh_trial,
    peers_python,
    print_header,
    print_row,
)
from mage_project.storage.postgres.database import Database

OURS, WITH_MARTS, LIMIT = "Wayhouse", "Wayhouse with marts", "server alone"
ADBC, THREADED, DLT = "ADBC script", "ADBC, a thread a file", "dlt"
MAGE, PANDAS = "Mage's exporter", "pandas to_sql"


class Case(NamedTuple):
    dataset: str
    files: Callable[[], list[Path]]
    peers: Sequence[str] = ()
    table: str = ""


CASES = {
    "taxi-4": Case("taxi", partial(inputs.taxi, 4), (ADBC, THREADED, DLT, LIMIT)),
    "taxi-1": Case("taxi", inputs.taxi, (WITH_MARTS, ADBC, DLT, MAGE, PANDAS, LIMIT)),
    "taxi-csv": Case("taxi", partial(inputs.taxi, suffix=".csv.gz"), (ADBC, DLT)),
    "pneuma-1": Case("pneuma", inputs.pneuma, (WITH_MARTS, ADBC, DLT, MAGE, PANDAS, LIMIT)),
    "pneuma-4": Case("pneuma", partial(inputs.pneuma, 4), (ADBC, THREADED, DLT, LIMIT)),
    "pneuma-12": Case("pneuma", partial(inputs.pneuma, 12), (ADBC, THREADED)),
    "tolls": Case("tolls", inputs.tolls, (ADBC, DLT)),
    "table-narrow": Case("table", partial(inputs.table, 5_000_000), (ADBC, DLT)),
    "table-wide": Case("table", partial(inputs.table, 1_000_000, 22), (ADBC, DLT)),
    "table-parquet": Case("table", partial(inputs.table, 3_000_000, 22, "parquet"), (ADBC, DLT)),
    "air-96": Case("air", inputs.air),
    "pneuma-huge": Case("pneuma", partial(inputs.pneuma, vehicles=18_000)),
    "fhvhv": Case(
        "taxi", partial(inputs.taxi, trips=24_000_000, service="fhvhv"), (), "fhvhv_trips"
    ),
}
_FINGERPRINTS = {
    "taxi": ("yellow_trips", "tip_amount", "total_amount"),
    "pneuma": ("pneuma_points", "track_id", "speed_kmh"),
    "tolls": ("toll_passages", "vehicle_number", "plaza_id"),
    "air": ("air_readings", "station_id", "value"),
    "table": ("counts", "count_0", "speed_1"),
}


def compare(
    server: Database, names: Sequence[str], runs: int, release: Path | None, skip: Sequence[str]
) -> None:
    """`release` is the command of another release of Wayhouse, which then contends too."""
    print_header("work", "contender", "seconds", "peak MB", "against Wayhouse")
    for name in names:
        peers = [peer for peer in CASES[name].peers if peer not in skip]
        contenders = dict.fromkeys((OURS, *peers), WAYHOUSE)
        if release:
            contenders |= {f"{p}, other release": release for p in contenders if p.startswith(OURS)}
        timings = _take_turns(server, CASES[name], contenders, runs)
        for contender, timing in timings.items():
            ratio = f"{timing.seconds / timings[OURS].seconds:.2f}x"
            print_row(name, contender, f"{timing.seconds:.2f}", f"{timing.peak_mb:,.0f}", ratio)


def _take_turns(
    server: Database, case: Case, programs: dict[str, Path], runs: int
) -> dict[str, Timing]:
    timings, fingerprints, contenders = defaultdict(list), {}, [*programs]
    with tempfile.TemporaryDirectory(dir=FOLDER) as encoded:
        for run in range(runs):
            if run:  # what ran just before sways a time, so the order changes
                random.Random(run).shuffle(contenders)
            for contender in contenders:
                if run and contender == PANDAS:
                    continue
                with fresh_trial(server) as trial:
                    if contender.startswith(OURS):
                        command = _our_command(programs[contender], contender, case)
                    else:
                        command = _peers_command(contender, case, trial, encoded)
                    timings[contender].append(trial.time(*command))
                    if not run:
                        fingerprints[contender] = _fingerprint(trial, case, contender)
                    if not run and contender == OURS and LIMIT in contenders:
                        _encode(trial, case, Path(encoded))
    if len(set(fingerprints.values())) > 1:
        raise SystemExit(f"The contenders stored different rows: {fingerprints}")
    return {contender: Timing.of_runs(each) for contender, each in timings.items()}


def _our_command(program: Path, contender: str, case: Case) -> list[object]:
    options = [] if contender.startswith(WITH_MARTS) else ["--no-build"]
    if case.dataset == "table":
        options += ["--table", "counts"]
    return [program, "load", case.dataset, *case.files(), *options]


def _peers_command(contender: str, case: Case, trial: Trial, encoded: str) -> list[object]:
    peers, work = HERE / "peers", [trial.database.url, case.dataset, *case.files()]
    python = peers_python()
    return {
        ADBC: [python, peers / "with_adbc.py", 1, *work],
        THREADED: [python, peers / "with_adbc.py", os.cpu_count(), *work],
        DLT: [python, peers / "with_dlt.py", *work],
        PANDAS: [python, peers / "with_pandas.py", *work],
        MAGE: [sys.executable, peers / "with_mage.py", *work],
        LIMIT: [python, peers / "server_alone.py", trial.database.url, encoded],
    }[contender]


def _fingerprint(trial: Trial, case: Case, contender: str) -> tuple:
    """The count of rows, and an exact sum that changes if values stray into other rows."""
    table, a, b = _FINGERPRINTS[case.dataset]
    rows = f"raw.{case.table or table}" if contender.startswith(OURS) else "big"
    products = f"sum(round({a} * 100)::bigint * round({b} * 100)::bigint)" if case.peers else "0"
    return trial.rows(f"SELECT count(*), {products} FROM {rows}")[0]


def _encode(trial: Trial, case: Case, folder: Path) -> None:
    """Each part that Wayhouse stored, with the columns that it sent, as binary COPY."""
    table = _FINGERPRINTS[case.dataset][0]
    columns = trial.rows(
        f"SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attnum > 0 "
        f"AND attrelid = 'raw.{table}'::regclass AND attname NOT IN ('source_id', '_part') "
        "ORDER BY attnum"
    )
    (counts,) = trial.rows(
        f"SELECT {', '.join(f'count({c})' for c, _ in columns)} FROM raw.{table}"
    )
    filled = dict(column for column, count in zip(columns, counts, strict=True) if count)
    (folder / "columns.sql").write_text(", ".join(f"{n} {kind}" for n, kind in filled.items()))
    parts = f"SELECT DISTINCT tableoid::regclass FROM raw.{table}"
    for number, (part,) in enumerate(trial.rows(parts)):
        with trial.database.session() as cursor, (folder / f"p{number}.copy").open("wb") as file:
            cursor.copy_expert(f"COPY {part} ({', '.join(filled)}) TO STDOUT (FORMAT binary)", file)

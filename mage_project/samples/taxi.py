"""A generated month of New York taxi trips, as Parquet or as the CSV mirror has it."""

import gzip
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.random import Generator

from mage_project.samples.chance import seeded
from mage_project.samples.taxi_columns import SERVICES
from mage_project.samples.taxi_trips import BATCH_ROWS, Trips, month_of_trips

SUFFIXES = (".parquet", ".csv", ".csv.gz")
ROW_GROUP_ROWS = 1_000_000
# Smaller months are left with sane dates and distances, so that tests can count on them.
FEWEST_TRIPS_WITH_STRAYS = 1_000


def write_month(
    folder: Path,
    service: str = "yellow",
    month: str = "2024-01",
    *,
    trips: int = 20_000,
    seed: int = 0,
    suffix: str = ".parquet",
) -> Path:
    """Write one month of one service. Every suffix holds the same trips."""
    if service not in SERVICES:
        raise ValueError(f"service must be one of {', '.join(SERVICES)}, not {service!r}")
    if suffix not in SUFFIXES:
        raise ValueError(f"suffix must be one of {', '.join(SUFFIXES)}, not {suffix!r}")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{service}_tripdata_{month}{suffix}"
    write = _write_parquet if suffix == ".parquet" else _write_csv
    write(path, _tables(service, month, trips, seed))
    return path


def _tables(service: str, month: str, total: int, seed: int) -> Iterator[pa.Table]:
    rng = seeded("taxi", service, month, seed)
    for trips in month_of_trips(rng, service, month, total):
        if len(trips) >= FEWEST_TRIPS_WITH_STRAYS:
            _misdate(rng, trips)
        table = SERVICES[service](rng, trips)
        if len(trips) >= FEWEST_TRIPS_WITH_STRAYS and "trip_distance" in table.column_names:
            table = _with_absurd_distance(rng, table)
        yield table


def _misdate(rng: Generator, trips: Trips) -> None:
    """A meter with its clock years out, and a trip left over from the month before."""
    wrong_clock = rng.integers(1, len(trips))
    trips.pickup_at[wrong_clock] -= np.timedelta64(15 * 365, "D")
    month_start = trips.pickup_at[0].astype("datetime64[M]")
    trips.pickup_at[0] = month_start - np.timedelta64(rng.integers(1, 600), "s")


def _with_absurd_distance(rng: Generator, table: pa.Table) -> pa.Table:
    """An odometer reading in place of one distance. Its fare stays ordinary, as in real files."""
    miles = table["trip_distance"].to_numpy().copy()
    miles[rng.integers(len(miles))] = round(rng.uniform(20_000, 300_000), 2)
    return table.set_column(table.column_names.index("trip_distance"), "trip_distance", [miles])


def _write_parquet(path: Path, tables: Iterator[pa.Table]) -> None:
    first = next(tables)
    tables = chain([first], tables)
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        while row_group := list(islice(tables, ROW_GROUP_ROWS // BATCH_ROWS)):
            writer.write_table(pa.concat_tables(row_group))
            row_group.clear()  # or it would stay in memory while the next is generated


def _write_csv(path: Path, tables: Iterator[pa.Table]) -> None:
    compress = path.suffix == ".gz"
    with (
        gzip.GzipFile(path, "wb", compresslevel=3, mtime=0) if compress else path.open("wb") as file
    ):
        for index, table in enumerate(tables):
            text = _as_printed(pl.DataFrame(table)).write_csv(
                include_header=index == 0,
                line_terminator="\r\n",
                datetime_format="%Y-%m-%d %H:%M:%S",
            )
            file.write(text.encode())


def _as_printed(trips: pl.DataFrame) -> pl.DataFrame:
    """TLC prints amounts as `5` and `0.5`, but distances as `4.60` and `.79`."""
    if "trip_distance" in trips.columns:
        hundredths = (pl.col("trip_distance") * 100).round().cast(pl.Int64).cast(pl.String)
        trips = trips.with_columns(hundredths.str.zfill(2).str.replace(r"(\d\d)$", ".${1}"))
    return trips.with_columns(pl.col(pl.Float64).cast(pl.String).str.strip_suffix(".0"))

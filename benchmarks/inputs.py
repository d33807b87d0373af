"""Generated inputs of full size, made once and kept."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.bench import FOLDER
from benchmarks.tables import write_table
from mage_project import samples


def taxi(
    months: int = 1, trips: int = 3_000_000, suffix: str = ".parquet", service: str = "yellow"
) -> list[Path]:
    return [
        _kept(
            f"{service}-{number}-{trips}{suffix}",
            partial(
                samples.taxi.write_month,
                service=service,
                month=f"{2024 + number // 12}-{number % 12 + 1:02}",
                trips=trips,
                suffix=suffix,
            ),
        )
        for number in range(months)
    ]


def pneuma(files: int = 1, vehicles: int = 920) -> list[Path]:
    """920 vehicles make about 87 MB and 1.5M points."""
    names = (
        f"201810{24 + number // 10 * 5}_d{number % 10 + 1}_0830_0900" for number in range(files)
    )
    write = partial(samples.pneuma.write_recording, vehicles=vehicles)
    return [_kept(f"{name}-{vehicles}", partial(write, name=name)) for name in names]


def tolls(passages: int = 1_000_000) -> list[Path]:
    return [_kept(f"tolls-{passages}", partial(samples.tolls.write_delivery, passages=passages))]


def air(files: int = 96) -> list[Path]:
    months = [
        (4 + number // 96, 2016 + number % 96 // 12, number % 12 + 1) for number in range(files)
    ]
    return [
        _kept(f"air-{s}-{y}-{m}", partial(samples.air.write_csv, station=s, year=y, month=m))
        for s, y, m in months
    ]


def table(rows: int, pairs: int = 2, suffix: str = "csv") -> list[Path]:
    write = partial(write_table, rows=rows, pairs=pairs, suffix=suffix)
    return [_kept(f"table-{rows}-{pairs}-{suffix}", write)]


def places() -> list[Path]:
    return [_kept("places", samples.places.write_places)]


def zones() -> list[Path]:
    return [_kept("zones", samples.zones.write_lookup)]


def shapes() -> list[Path]:
    return [_kept("shapes", samples.zones.write_shapes)]


def _kept(key: str, write: Callable[[Path], Path]) -> Path:
    folder = FOLDER / "inputs" / key
    if not folder.exists():
        # In another process, or those that are timed would inherit this one's peak memory.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write, folder.with_name(f"{key}.new")).result().parent.rename(folder)
    return next(folder.iterdir())

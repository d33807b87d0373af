"""Generated tables of a user's own: sensor counts with times, text, integers and decimals."""

from pathlib import Path

import numpy as np
import polars as pl

_WRITERS = {
    "csv": pl.DataFrame.write_csv,
    "parquet": pl.DataFrame.write_parquet,
    "jsonl": pl.DataFrame.write_ndjson,
    "xlsx": pl.DataFrame.write_excel,
}


def write_table(folder: Path, rows: int, pairs: int, suffix: str) -> Path:
    """It has a time, a place, and `pairs` times a count and a speed."""
    rng = np.random.default_rng(rows)
    columns = {
        "counted_at": np.datetime64("2024-01-01", "ms") + rng.integers(0, 10**7, rows) * 1000,
        "place": pl.Series([f"Street {n}" for n in range(500)])[rng.integers(0, 500, rows)],
    }
    for number in range(pairs):
        columns[f"count_{number}"] = rng.integers(0, 100_000, rows)
        columns[f"speed_{number}"] = rng.uniform(0, 130, rows).round(2)
    folder.mkdir(parents=True, exist_ok=True)
    _WRITERS[suffix](pl.DataFrame(columns), folder / f"counts.{suffix}")
    return folder / f"counts.{suffix}"

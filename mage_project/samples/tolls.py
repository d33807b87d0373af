"""A generated toll delivery: the same passages in three operators' formats."""

import gzip
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from mage_project.samples.chance import pick, seeded, spread
from mage_project.samples.rhythm import demand

BATCH_ROWS = 250_000
HOURS = np.arange("2021-07-26", "2021-08-23", dtype="datetime64[h]")
PLAZAS = 36
TYPE_SHARES = {"car": 64, "truck": 24, "van": 12}
AXLES = {"car": 2, "truck": 4, "van": 2}
VEHICLE_CODES = {"car": "VC965", "truck": "VCB43", "van": "VCD2F"}
PAYMENT_SHARES = {"PTE": 45, "PTP": 32, "PTC": 23}
FILE_NAMES = ("payment-data.txt", "tollplaza-data.tsv", "vehicle-data.csv")


def write_delivery(
    folder: Path, *, passages: int = 10_000, seed: int = 0, name: str = "tolldata.tgz"
) -> Path:
    """Write the archive of `delivery_files`. Its name is in the gzip header, so in its bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    # A tar header needs its member's size, so the members go to disk first.
    with (
        TemporaryDirectory() as scratch,
        gzip.GzipFile(path, "wb", compresslevel=3, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as archive,
    ):
        for file_name, piece in _pieces(passages, seed):
            with Path(scratch, file_name).open("ab") as file:
                file.write(piece)
        for member in sorted(Path(scratch).iterdir()):
            header = tarfile.TarInfo(member.name)
            header.size = member.stat().st_size
            with member.open("rb") as content:
                archive.addfile(header, content)
    return path


def delivery_files(passages: int = 10_000, seed: int = 0) -> dict[str, bytes]:
    """The three files of a delivery, by name."""
    files = dict.fromkeys(FILE_NAMES, b"")
    for file_name, piece in _pieces(passages, seed):
        files[file_name] += piece
    return files


def _pieces(passages: int, seed: int) -> Iterator[tuple[str, bytes]]:
    shared = ["row_id", "passed_at", "vehicle_number", "vehicle_type", "axles"]
    payment_line = pl.concat_str(
        pl.col("row_id").cast(pl.String).str.pad_start(6),
        "passed_at",
        pl.col("vehicle_number").cast(pl.String).str.pad_end(10),
        pl.col("plaza_id", "plaza_code", "payment_code", "vehicle_code"),
        separator=" ",
    )
    plaza_line = pl.concat_str(*shared, "plaza_id", "plaza_code", separator="\t")
    vehicle_line = pl.concat_str(*shared, "vehicle_code", separator=",")
    for index, batch in enumerate(_passages(passages, seed)):
        # The delimited files have CRLF between their lines, and none after the last.
        joint = b"\r\n" if index else b""
        yield "payment-data.txt", _lines(batch, payment_line, "\n") + b"\n"
        yield "tollplaza-data.tsv", joint + _lines(batch, plaza_line, "\r\n")
        yield "vehicle-data.csv", joint + _lines(batch, vehicle_line, "\r\n")


def _lines(batch: pl.DataFrame, line: pl.Expr, between: str) -> bytes:
    return batch.select(line.str.join(between)).item().encode()


def _passages(passages: int, seed: int) -> Iterator[pl.DataFrame]:
    # Every delivery is about the same roads, whatever its seed.
    roads = seeded("toll plazas")
    plaza_ids = 4000 + roads.choice(1000, PLAZAS, replace=False)
    plaza_codes = {int(plaza): f"PC{roads.integers(16**7):07X}" for plaza in plaza_ids}
    plaza_traffic = dict(zip(plaza_codes, roads.lognormal(0, 0.7, PLAZAS), strict=True))

    rng = seeded("tolls", seed)
    hourly = demand(rng, HOURS)
    for first in range(0, passages, BATCH_ROWS):
        count = min(BATCH_ROWS, passages - first)
        since_start = (spread(rng.random(count), hourly) * 3600).astype("timedelta64[s]")
        yield pl.DataFrame(
            {
                "row_id": np.arange(count) + first + 1,
                "passed_at": (HOURS[0] + since_start).astype("datetime64[us]"),
                "vehicle_number": rng.integers(10_000, 10_000_000, count),
                "vehicle_type": pick(rng, TYPE_SHARES, count),
                "plaza_id": pick(rng, plaza_traffic, count),
                "payment_code": pick(rng, PAYMENT_SHARES, count),
            }
        ).with_columns(
            pl.col("passed_at").dt.strftime("%a %b %e %H:%M:%S %Y"),
            axles=pl.col("vehicle_type").replace_strict(AXLES),
            vehicle_code=pl.col("vehicle_type").replace_strict(VEHICLE_CODES),
            plaza_code=pl.col("plaza_id").replace_strict(plaza_codes),
        )

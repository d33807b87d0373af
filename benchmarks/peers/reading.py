"""The quickest plain way to read each dataset into Arrow, which the peers share. No checks."""

import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv
import pyarrow.parquet as pq

Tables = Iterator[tuple[str, pa.RecordBatchReader]]


def read(dataset: str, path: str) -> Tables:
    """Yields each table's name and rows; the large table is called `big`."""
    return {"pneuma": _pneuma, "tolls": _tolls}.get(dataset, _plain)(Path(path))


def _plain(path: Path) -> Tables:
    if path.suffix == ".parquet":
        file = pq.ParquetFile(path)
        yield "big", pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches())
    else:
        yield "big", csv.read_csv(path).to_reader()


def _pneuma(path: Path) -> Tables:
    lines = [line.rstrip(b"; ").split(b";", 4) for line in path.read_bytes().splitlines()[1:]]
    ids = np.array([int(line[0]) for line in lines], np.int32)
    tracks = {
        "track_id": ids,
        "vehicle_type": [line[1].strip().decode() for line in lines],
        "distance_m": [float(line[2]) for line in lines],
        "avg_speed_kmh": [float(line[3]) for line in lines],
    }
    yield "tracks", pa.table(tracks).to_reader()
    text = np.frombuffer(bytearray(b";").join(line[4] for line in lines), np.uint8)
    text[np.flatnonzero(text == ord(";"))[5::6]] = ord("\n")
    names = ["lat", "lon", "speed_kmh", "lon_acc_ms2", "lat_acc_ms2", "time_s"]
    points = _table(pa.py_buffer(text), names, ";")
    counts = [(line[4].count(b";") + 1) // 6 for line in lines]
    yield "big", points.append_column("track_id", [np.repeat(ids, counts)]).to_reader()


def _tolls(path: Path) -> Tables:
    with tarfile.open(path, "r|gz") as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive}
    shared = ["row_id", "passed_at", "vehicle_number", "vehicle_type", "axles"]
    vehicles = _table(files["vehicle-data.csv"], [*shared, "vehicle_code"], ",")
    plazas = _table(files["tollplaza-data.tsv"], [*shared, "plaza_id", "plaza_code"], "\t")
    lines = _table(files["payment-data.txt"], ["line"], "|")["line"]
    row_ids = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(lines, 0, 7)).cast(pa.int64())
    payments = pa.table({"row_id": row_ids, "payment_code": pc.utf8_slice_codeunits(lines, -9, -6)})
    joined = vehicles.join(plazas.drop_columns(shared[1:]), "row_id").join(payments, "row_id")
    times = pc.strptime(joined["passed_at"], "%a %b %d %H:%M:%S %Y", "us")
    joined = joined.set_column(1, "passed_at", times)
    yield "big", joined.set_column(3, "vehicle_type", pc.utf8_upper(joined[3])).to_reader()


def _table(content: bytes, names: list[str], separator: str) -> pa.Table:
    options = csv.ReadOptions(column_names=names), csv.ParseOptions(delimiter=separator)
    return csv.read_csv(pa.BufferReader(content), *options)

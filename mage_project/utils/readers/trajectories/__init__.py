"""Splits pNEUMA's ragged lines (four fields, then six for each sample) into tracks and points."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.csv

from mage_project.utils.errors import Refused
from mage_project.utils.files import starts_with
from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers import headers
from mage_project.utils.readers.lines import TextFile, printable
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.rows import rejects_frame
from mage_project.utils.readers.trajectories.splitting import Line, LineSplitter
from mage_project.utils.values.numbers import are_finite

_TRACK_FIELDS = {
    "track_id": "track_id",
    "type": "vehicle_type",
    "traveled_d": "distance_m",
    "traveled_distance": "distance_m",
    "avg_speed": "avg_speed_kmh",
}
_SAMPLE_FIELDS = {
    "lat": "lat",
    "lon": "lon",
    "speed": "speed_kmh",
    "lon_acc": "lon_acc_ms2",
    "tan_accel": "lon_acc_ms2",
    "lat_acc": "lat_acc_ms2",
    "lat_accel": "lat_acc_ms2",
    "time": "time_s",
}
_TRACKS = pl.Schema(
    {
        "track_id": pl.Int32(),
        "vehicle_type": pl.String(),
        "distance_m": pl.Float64(),
        "avg_speed_kmh": pl.Float64(),
    }
)


@dataclass(frozen=True)
class Trajectories:
    tracks: pl.DataFrame
    points: pl.DataFrame
    rejects: pl.DataFrame
    read: int


def read_trajectories(path: Path, reading: ReadingOptions = NO_OPTIONS) -> Iterator[Trajectories]:
    if path.is_dir() or starts_with(path, b"PAR1"):
        raise Refused("it is not a pNEUMA recording, which is one text file")
    file = TextFile(path, reading.encoding)
    find_layout = headers.header_with(_TRACK_FIELDS, "a pNEUMA recording", at_least=2)
    layout = find_layout(headers.Head.of_lines(file.first_lines(), reading))
    names = [name for name in layout.names if not headers.is_index(name)]
    track_fields = _fields(names[:4], _TRACK_FIELDS)
    sample_fields = _fields(names[4:10], _SAMPLE_FIELDS)
    is_early_edition = "tanaccel" in map(headers.key, names)
    separator = layout.separator.encode()

    def convert(lines: list[Line]) -> Trajectories:
        try:
            points = _points([line for line in lines if not line.problem], sample_fields, separator)
        except ValueError:
            for line in lines:
                line.problem = line.problem or _sample_problem(line, sample_fields, separator)
            points = _points([line for line in lines if not line.problem], sample_fields, separator)
        return Trajectories(
            pl.DataFrame([line.track for line in lines if not line.problem], schema=_TRACKS),
            _in_seconds(points) if is_early_edition else points,
            rejects_frame(
                (line.number, line.problem, printable(line.text)) for line in lines if line.problem
            ),
            len(lines),
        )

    splitter = LineSplitter(separator, track_fields, has_index=headers.is_index(layout.names[0]))
    return map_in_order(convert, splitter.split_file(file, layout.first_row))


def _fields(names: list[str], known: dict[str, str]) -> list[str]:
    by_key = {headers.key(name): field for name, field in known.items()}
    fields = [by_key.get(headers.key(name), name) for name in names]
    if sorted(fields) != sorted(set(known.values())):
        found = (
            f"has {', '.join(names)} in the place of some" if names else "has only the first four"
        )
        raise Refused(
            "it is not a pNEUMA recording, whose header is track_id, type, traveled_d, avg_speed, "
            f"lat, lon, speed, lon_acc, lat_acc, time: this one {found}; "
            "any other table loads with `wayhouse load table`"
        )
    return fields


def _points(lines: list[Line], fields: list[str], separator: bytes) -> pl.DataFrame:
    if not lines:
        return pl.DataFrame(schema={**dict.fromkeys(fields, pl.Float64), "track_id": pl.Int32})
    text = b"\n".join(_as_table(line.samples, separator) for line in lines)
    table = pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(column_names=fields, use_threads=False, block_size=len(text) + 1),
        pyarrow.csv.ParseOptions(delimiter=separator.decode(), quote_char=False),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(fields, pa.float64()), null_values=[]
        ),
    )
    points = pl.DataFrame(table)
    if not all(map(are_finite, points)):
        raise ValueError("a value is not finite")
    track_ids = np.array([line.track["track_id"] for line in lines], np.int32)
    counts = [line.sample_count for line in lines]
    return points.with_columns(track_id=pl.Series(np.repeat(track_ids, counts)))


def _as_table(samples: bytes, separator: bytes) -> bytearray:
    """With every sixth separator made a line end, the samples are ordinary CSV."""
    codes = np.frombuffer(table := bytearray(samples), np.uint8)
    codes[np.flatnonzero(codes == ord(separator))[5::6]] = ord("\n")
    return table


def _sample_problem(line: Line, fields: list[str], separator: bytes) -> str | None:
    try:
        _points([line], fields, separator)
    except ValueError as error:
        value = re.search(r"invalid value ('.{0,40}')", printable(str(error).encode()))
        return f"a sample's value {value[1] + ' ' if value else ''}is not a number"
    return None


def _in_seconds(points: pl.DataFrame) -> pl.DataFrame:
    """The early edition counts milliseconds, 40 to a sample, unless someone has converted it."""
    step = points.select(pl.col("time_s").diff().over("track_id").median()).item()
    return points.with_columns(pl.col("time_s") / 1000) if (step or math.inf) > 10 else points

"""pNEUMA: every vehicle's trajectory in central Athens, as filmed by drones in 2018."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import partial

from mage_project.datasets import Batch, Dataset, Delivery, Download, Options
from mage_project.storage import remote_zip
from mage_project.storage.downloads import DownloadFailed
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.files import plain_stem
from mage_project.utils.readers.trajectories import read_trajectories

ARCHIVE_URL = "https://zenodo.org/records/10491409/files/pNEUMA_dataset.zip"
FIRST_RECORDING = "20181024_d1_0830_0900"

_TRACK_ID = Column("track_id", "integer", "The vehicle; unique only inside its recording.")

TRACKS = Table(
    "pneuma_tracks",
    "One vehicle in one recording.",
    (
        Column("distance_m", "double precision", "The distance that it covered, as published."),
        Column("avg_speed_kmh", "double precision", "Its average speed, as published."),
        _TRACK_ID,
        Column("vehicle_type", "text", "Car, Taxi, Motorcycle, Bus, Medium or Heavy Vehicle, ..."),
    ),
    is_partitioned=True,
)

POINTS = Table(
    "pneuma_points",
    "One vehicle at one instant, about 25 times a second.",
    (
        Column("time_s", "double precision", "Seconds since the start of the recording."),
        Column("lat", "double precision", "Latitude."),
        Column("lon", "double precision", "Longitude."),
        Column("speed_kmh", "double precision", "Speed."),
        Column("lon_acc_ms2", "double precision", "Acceleration along the heading; noisy."),
        Column("lat_acc_ms2", "double precision", "Acceleration across the heading; noisy."),
        _TRACK_ID,
    ),
    searched_by=("track_id",),
    is_partitioned=True,
)


def parse(delivery: Delivery) -> Iterator[Batch]:
    for part in read_trajectories(delivery.path, delivery.options.reading):
        rows = {TRACKS: part.tracks, POINTS: part.points}
        yield Batch(rows, part.read, part.rejects, tallies={"points": part.points.height})


def publishers_name(delivery: Delivery) -> str | None:
    is_publishers = re.fullmatch(r"\d{8}_d(\d\d?|x)_\d{4}_\d{4}", delivery.stem)
    return delivery.stem.replace("x", "X") if is_publishers else None


def published(options: Options) -> list[Download]:
    url = options.url("PNEUMA_URL", ARCHIVE_URL)
    try:
        members = [each for each in remote_zip.list_members(url) if _is_recording(each.file_name)]
    except DownloadFailed as failure:
        raise WayhouseError(f"The recordings cannot be listed, because {failure}.") from None
    chosen: dict[str, remote_zip.RemoteMember] = {}
    for pattern in options.recordings or (FIRST_RECORDING,):
        matches = [m for m in members if fnmatch(plain_stem(m.file_name), plain_stem(pattern))]
        if not matches:
            raise WayhouseError(
                f"None of the archive's {len(members)} recordings matches {pattern!r}; "
                f"their names are like {FIRST_RECORDING}."
            )
        chosen |= {member.file_name: member for member in matches}
    return [
        Download(url, name, partial(remote_zip.download_member, member))
        for name, member in sorted(chosen.items())
    ]


def _is_recording(file_name: str) -> bool:
    return file_name.lower().endswith(".csv") and not file_name.startswith(".")


DATASET = Dataset(
    "pneuma",
    (TRACKS, POINTS),
    parse,
    published,
    publishers_name,
    side_tables=(TRACKS,),
    counted_by=_TRACK_ID.name,
)

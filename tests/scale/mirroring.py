"""What the tests of the bucket share."""

import io
from collections import Counter

import pyarrow.parquet as pq

from mage_project.sources.handover import Sources
from mage_project.sources.run import Run
from mage_project.sources.storing.bucket import update_bucket

JANUARY, FEBRUARY = "green_tripdata_2024-01", "green_tripdata_2024-02"


def mirror(wayhouse, entries=()):
    """Runs the bucket's step, and returns the causes of its failure."""
    return _causes(update_bucket(Sources("", tuple(entries)), Run(wayhouse.settings)))


def load(wayhouse, *files, dataset="taxi", **variables):
    return _causes(wayhouse.run_pipeline(dataset, *files, **variables))


def _causes(sources):
    return [problem.partition(" failed: ")[2].removesuffix(".") for problem in sources.problems]


def lake_files(wayhouse, prefix="wayhouse/"):
    lake = wayhouse.home / "lake"
    return {f"{prefix}{f.relative_to(lake)}": f.read_bytes() for f in lake.rglob("*.parquet")}


def trips(google):
    """The bucket's trips by source."""
    return {
        name.split("=")[1].split("/")[0]: pq.read_metadata(io.BytesIO(content)).num_rows
        for name, content in google.contents().items()
        if name.startswith("wayhouse/green_trips/")
    }


def watch_for_doubles(google):
    """Gives the most files of one length that a reader finds after each change of the bucket."""
    seen = []
    google.after_change = lambda: seen.append(max(Counter(trips(google).values()).values() or [0]))
    return seen

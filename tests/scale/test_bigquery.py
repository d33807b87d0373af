"""The statements that `wayhouse bigquery` prints."""

import io
import re
from fnmatch import fnmatch

import pyarrow.parquet as pq

from tests.blocks.editing import MINUTES, add_block
from tests.scale.google_stand_in import BUCKET


def test_a_statement_describes_the_files_in_the_bucket(mirrored, google, month):
    mirrored.load("taxi", month(10))
    add_block(mirrored, "taxi", "minutes", MINUTES, "transform_taxi")
    mirrored.load("taxi", month(500, "2024-02"))
    statement = mirrored.run("bigquery")

    path = "green_trips/source_name=green_tripdata_2024-02/data.parquet"
    columns = dict(re.findall(r"  `(\w+)` (\w+)", statement))
    in_bucket = pq.read_table(io.BytesIO(google.contents()[f"wayhouse/{path}"]))
    assert list(columns) == in_bucket.column_names
    assert 0 not in in_bucket["passenger_count"].to_pylist()
    assert [columns[name] for name in ("pickup_at", "passenger_count", "minutes")] == [
        "TIMESTAMP",
        "INT64",
        "FLOAT64",
    ]
    assert fnmatch(f"gs://{BUCKET}/wayhouse/{path}", re.search(r"uris = \['(.*)'\]", statement)[1])


def test_with_no_bucket_it_names_the_setting(alone):
    assert "GCS_BUCKET" in alone.run("bigquery", exits=1)

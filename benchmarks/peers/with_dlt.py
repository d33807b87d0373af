"""with_dlt.py URL DATASET FILE...: dlt with Arrow input and its Parquet loader."""

import sys
import tempfile
from collections.abc import Iterator

import dlt
from reading import read

url, dataset, *files = sys.argv[1:]
dlt.config["runtime.dlthub_telemetry"] = False
# Several files to a table let dlt's loader use several connections.
dlt.config["data_writer.file_max_items"] = 750_000


@dlt.resource
def tables() -> Iterator[object]:
    for file in files:
        for table, rows in read(dataset, file):
            yield from (dlt.mark.with_table_name(batch, table) for batch in rows)


with tempfile.TemporaryDirectory() as folder:
    destination = dlt.destinations.postgres(url)
    pipeline = dlt.pipeline("bench", folder, destination=destination, dataset_name="public")
    pipeline.run(tables(), loader_file_format="parquet")

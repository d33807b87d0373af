"""with_adbc.py THREADS URL DATASET FILE...: a bare pyarrow + ADBC script."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from adbc_driver_postgresql import dbapi
from reading import read

threads, url, dataset, *files = sys.argv[1:]
creating = Lock()


def load(file: str) -> None:
    with dbapi.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
        for table, rows in read(dataset, file):
            with creating:
                cursor.adbc_ingest(table, rows.schema.empty_table(), mode="create_append")
            cursor.adbc_ingest(table, rows, mode="append")


with ThreadPoolExecutor(int(threads)) as pool:
    list(pool.map(load, files))

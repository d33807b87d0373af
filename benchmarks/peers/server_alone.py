"""server_alone.py URL FOLDER: the limit, with rows already encoded and a connection to a core."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg2

url, folder = sys.argv[1:]


def load(path: Path) -> None:
    with psycopg2.connect(url) as connection, path.open("rb") as rows:
        cursor = connection.cursor()
        cursor.execute(f"CREATE TABLE {path.stem} (LIKE big)")
        cursor.copy_expert(f"COPY {path.stem} FROM STDIN (FORMAT binary, FREEZE)", rows, 2**20)
        cursor.execute(f"ALTER TABLE {path.stem} INHERIT big")


with psycopg2.connect(url) as first:
    first.cursor().execute(f"CREATE TABLE big ({Path(folder, 'columns.sql').read_text()})")
with ThreadPoolExecutor(os.cpu_count()) as pool:
    list(pool.map(load, Path(folder).glob("*.copy")))

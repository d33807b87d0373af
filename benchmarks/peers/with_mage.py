"""with_mage.py URL DATASET FILE...: Mage's own exporter, without even a pipeline around it."""

import sys
from urllib.parse import urlsplit

from mage_ai.io.postgres import Postgres
from reading import read

url, dataset, *files = sys.argv[1:]
to = urlsplit(url)
with Postgres(to.path[1:], to.username, to.password, to.hostname, to.port) as exporter:
    for file in files:
        for table, rows in read(dataset, file):
            exporter.export(rows.read_pandas(), "public", table, if_exists="append", index=False)

"""with_pandas.py URL DATASET FILE...: pandas' to_sql, as tutorials use it."""

import sys

from reading import read
from sqlalchemy import create_engine

url, dataset, *files = sys.argv[1:]
engine = create_engine(url.replace("postgresql:", "postgresql+psycopg2:"))
for file in files:
    for table, rows in read(dataset, file):
        rows.read_pandas().to_sql(table, engine, if_exists="append", index=False, chunksize=100_000)

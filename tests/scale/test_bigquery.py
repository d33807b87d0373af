"""The BigQuery DDL in the docs. `python -m tests.scale.test_bigquery` writes it anew."""

import re
from fnmatch import fnmatch

import pyarrow.parquet as pq

from mage_project.datasets import declared_tables
from mage_project.storage.gcs.bigquery import external_table
from mage_project.storage.gcs.layout import Place, object_path
from mage_project.storage.tables import REJECTS
from tests.support import ROOT

PAGE = ROOT / "docs" / "scale.md"
BLOCK = re.compile(r"(?<=```sql\n)CREATE OR REPLACE EXTERNAL TABLE.*?(?=\n```)", re.DOTALL)
PLACE = Place.of("my-bucket")


def ddl():
    tables = (*declared_tables(), REJECTS)
    return "\n\n".join(external_table(table, PLACE, "wayhouse") for table in tables)


def test_the_docs_have_the_declared_tables():
    assert BLOCK.findall(PAGE.read_text()) == [ddl()], "run python -m tests.scale.test_bigquery"


def test_a_statement_describes_the_files(alone, month):
    (entry,) = alone.load("taxi", month(10))
    (table,) = (table for table in declared_tables() if table.name == "green_trips")
    statement, path = external_table(table, PLACE, "wayhouse"), object_path(table, entry.name)
    columns = dict(re.findall(r"`(\w+)` (\w+)", statement))
    assert list(columns) == pq.read_schema(alone.home / "lake" / path).names
    assert (columns["pickup_at"], columns["passenger_count"]) == ("TIMESTAMP", "INT64")
    assert fnmatch(f"{PLACE}/{path}", re.search(r"uris = \['(.*)'\]", statement)[1])


if __name__ == "__main__":
    PAGE.write_text(BLOCK.sub(lambda _: ddl(), PAGE.read_text()))

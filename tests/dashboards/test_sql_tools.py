"""Runs the examples of docs/sql-tools.md."""

import re
from contextlib import closing

import duckdb
import psycopg2
import pytest

from tests.support import ROOT

POSTGRES_PART, DUCKDB_PART = (ROOT / "docs" / "sql-tools.md").read_text().split("## The lake")


def examples(text):
    return re.findall(r"```sql\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def tool(loaded):
    assert "wayhouse db url --read-only" in POSTGRES_PART
    with closing(psycopg2.connect(loaded.run("db", "url", "--read-only").strip())) as connection:
        connection.autocommit = True
        yield connection.cursor()


def test_a_tool_runs_the_example_by_the_printed_url(tool, loaded):
    [query] = examples(POSTGRES_PART)
    tool.execute(query)
    assert sum(row[1] for row in tool.fetchall()) == loaded.count("marts.taxi_trips")


def test_a_tool_cannot_write_even_if_it_asks_to(tool):
    tool.execute("SET default_transaction_read_only = off")
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        tool.execute("DELETE FROM raw.toll_passages")


def test_duckdb_finds_in_the_lake_what_postgres_holds(loaded, monkeypatch):
    monkeypatch.chdir(loaded.home / "lake")
    with duckdb.connect() as lake:
        months, speeds, sources = (lake.sql(query).fetchall() for query in examples(DUCKDB_PART))
    assert months == loaded.rows(
        """SELECT name, count(*), round(sum(total_amount::numeric))::float
           FROM raw.green_trips JOIN meta.sources USING (source_id) GROUP BY 1 ORDER BY 1"""
    )
    assert speeds == loaded.rows(
        """SELECT vehicle_type, round(max(speed_kmh)::numeric, 1)::float
           FROM raw.pneuma_points JOIN raw.pneuma_tracks USING (source_id, track_id)
           JOIN meta.sources USING (source_id)
           WHERE name = '20181024_d1_0830_0900' GROUP BY 1 ORDER BY 1"""
    )
    assert sources == loaded.rows(
        "SELECT dataset, name, rows_loaded, rows_rejected FROM meta.sources ORDER BY 1, 2"
    )

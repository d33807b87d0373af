"""`sql` and `tables`: scripts, marts by their bare names, and what a terminal shows."""

import subprocess

import pytest

from mage_project.cli.output import readable_numbers
from mage_project.storage.postgres.query import run_query
from mage_project.storage.postgres.statements import split_statements
from mage_project.utils.errors import WayhouseError
from tests.cli.test_commands import on_a_terminal
from tests.storage.test_servers import pooled  # noqa: F401


@pytest.fixture
def ask(wayhouse):
    """All in one session, as a pooler would have it."""
    wayhouse.rows("CREATE SCHEMA marts; CREATE TABLE marts.counts AS SELECT 5 AS n")

    def ask(script):
        with run_query(cursor, script) as answer:
            return [*answer.rows] if answer.columns else answer.status

    with wayhouse.database.session() as cursor:
        ask.cursor = cursor
        yield ask


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT ';', 'it''s;', 'a\\' AS \"b;\"\"\"",
        "SELECT E'\\';', E'''\\';', $$;$$, $a$;$$;$a$, 1 AS a$b$",
        "SELECT /* ; /* ' */ ; */ 1 -- it's;\n + 1",
        "CREATE RULE r AS ON INSERT TO t DO (SELECT 1; SELECT 2)",
        "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END",
    ],
)
def test_a_script_is_split_only_between_statements(statement):
    script = f"-- first;\n{statement};; /* second */ {statement} -- end"
    assert split_statements(script) == [statement] * 2


def test_marts_are_found_and_the_session_is_left_as_it_was(ask):
    settings = "SELECT array_agg(setting ORDER BY name)::text FROM pg_settings"
    ask.cursor.execute(settings)
    before = ask.cursor.fetchall()
    assert ask("TABLE counts") == [("5",)]
    assert ask("BEGIN ISOLATION LEVEL SERIALIZABLE; COMMIT; TABLE counts") == [("5",)]
    assert ask("CREATE TABLE mine AS TABLE counts") == "SELECT 1"
    assert ask("WITH gone AS (DELETE FROM public.mine RETURNING n) TABLE gone") == [("5",)]
    ask.cursor.execute(settings)
    assert ask.cursor.fetchall() == before


@pytest.mark.parametrize("path", ["''", "'$user', 'A \"b\", c'"])
def test_a_search_path_of_the_users_comes_first(ask, path):
    ask.cursor.execute(f"SET search_path = {path}; SHOW search_path")
    (own,) = ask.cursor.fetchone()
    assert ask("SHOW search_path") == [(f"{own}, marts",)]


def test_statements_that_refuse_a_transaction_still_run(ask):
    assert ask("VACUUM marts.counts") == "VACUUM"
    assert ask("CREATE INDEX CONCURRENTLY ON marts.counts (n); VACUUM marts.counts") == "VACUUM"
    assert ask("DO $$ BEGIN INSERT INTO marts.counts VALUES (6); COMMIT; END $$") == "DO"
    assert ask("SELECT sum(n) FROM counts") == [("11",)]


def test_behind_pgbouncer_the_next_client_inherits_nothing(pooled):  # noqa: F811
    state = "SELECT pg_backend_pid(), current_setting('search_path'), count(*) FROM pg_cursors"
    before = pooled.rows(state)
    pooled.run(
        "sql", "CREATE SCHEMA marts; CREATE TABLE marts.t AS SELECT generate_series(1, 99) n"
    )
    pooled.run("sql", "CREATE INDEX CONCURRENTLY ON marts.t (n); VACUUM marts.t")
    assert pooled.run("sql", "TABLE t").count("\n") == 100
    assert pooled.rows(state) == before


def test_a_script_is_one_transaction(wayhouse, ask):
    assert ask("BEGIN; DELETE FROM counts; SELECT count(*) FROM counts") == [("0",)]
    for ending in ("SELECT 1 / 0", "VACUUM"):
        with (
            pytest.raises(WayhouseError),
            wayhouse.database.session() as cursor,
            run_query(cursor, f"DELETE FROM counts; {ending}"),
        ):
            pass
    assert ask("TABLE counts") == [("5",)]


def test_long_rows_are_fetched_a_few_at_a_time(ask):
    script = "SELECT 1; SELECT repeat(';', 1000000) FROM generate_series(1, 30); -- shapes"
    with run_query(ask.cursor, script) as answer:
        sizes = [*map(len, answer.batches)]
    assert (sum(sizes), max(sizes)) == (30, 10)


def test_a_query_frees_its_locks_once_all_is_fetched(wayhouse, ask):
    with run_query(ask.cursor, "TABLE counts") as answer:
        assert [*answer.rows] == [("5",)]
        wayhouse.rows("BEGIN; LOCK marts.counts NOWAIT; COMMIT")


def test_a_query_comes_from_a_file_or_stdin(wayhouse, tmp_path):
    for encoding in ("utf-8-sig", "utf-16"):
        (file := tmp_path / "q.sql").write_text("-- 5%\r\nSELECT 'ž' AS a;\r\n", encoding)
        assert wayhouse.run("sql", "-f", file) == "a\nž\n"
    process = wayhouse.start("sql", "-f", "-", stdin=subprocess.PIPE)
    assert process.communicate("SELECT 1 AS a") == ("a\n1\n", "")
    file.write_text("SELECT 'é'", "cp1252")
    assert "q.sql is not text in UTF-8" in wayhouse.run("sql", "-f", file, exits=1)
    assert "either a QUERY or" in wayhouse.run("sql", exits=2)
    assert "is empty" in wayhouse.run("sql", "; -- nothing", exits=1)


@pytest.mark.parametrize(
    ("name", "values", "shown"),
    [
        ("revenue", ["1234567.50", "-3.00", None], ["1,234,567.50", "-3.00", None]),
        ("mean", ["15.427212345", "2", "NaN"], ["15.4272", "2.0000", "NaN"]),
        ("miles", ["26262.470000000001", "0"], ["26,262.47", "0.00"]),
        ("p", ["1.234567e-07", "0.5", "1e+300"], ["1.23e-7", "0.5", "1e+300"]),
        ("lat", ["37.98012345678"], ["37.980123"]),
        ("source_id", ["226863909751600"], ["226863909751600"]),
        ("extract", ["2024"], ["2024"]),
    ],
)
def test_a_terminal_shows_numbers_readably(name, values, shown):
    assert readable_numbers(name, values) == shown


def test_tables_lists_what_users_query(wayhouse, tmp_path):
    assert "no tables yet" in wayhouse.run("tables")
    (tmp_path / "counts.csv").write_text("stop,riders\nA,12000\n")
    wayhouse.load("table", tmp_path / "counts.csv", table="counts")
    partition = wayhouse.value(
        "SELECT relname FROM pg_class WHERE relispartition AND relkind = 'r'"
    )
    assert wayhouse.rows("SELECT _part FROM raw.green_trips") == []

    listed = wayhouse.run("tables")
    assert "\nraw.green_trips,One trip in a green taxi.\n" in listed
    assert ("\nraw.counts," in listed, partition in listed) == (True, False)
    columns = wayhouse.run("tables", "Green_Trips")
    assert ("\nsource_id,bigint," in columns, "_part" in columns) == (True, False)
    assert wayhouse.run("tables", "*_trips").count("\n") == 5
    assert "did you mean raw.counts?" in wayhouse.run("tables", "cuonts", exits=1)
    assert "One trip in a green taxi." in on_a_terminal(wayhouse, "tables", "raw.green_trips")
    assert "12,000" in on_a_terminal(wayhouse, "sql", "SELECT riders FROM raw.counts")

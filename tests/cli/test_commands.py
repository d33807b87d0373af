"""The command line, with real Mage behind `load`."""

import json
import os
import pty
import signal
from contextlib import suppress
from dataclasses import replace

import pytest

from mage_project.samples import air
from mage_project.samples.taxi import write_month
from mage_project.services.ports import free_port
from tests.support import wait_until


def load(wayhouse, *arguments, **options):
    return wayhouse.run("load", *arguments, "--no-build", **options)


def on_a_terminal(wayhouse, *arguments):
    screen, terminal = pty.openpty()
    process = wayhouse.start(*arguments, stdout=terminal, env=wayhouse.env | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(screen, 65536):
            shown += chunk
    os.close(screen)
    assert process.wait() == 0
    return shown.decode()


def test_load_a_then_b_then_a_again_then_replace_and_unload(wayhouse, tmp_path):
    a, b = (write_month(tmp_path, "green", month, trips=50) for month in ("2024-01", "2024-02"))
    assert "Rows: 50 loaded, 0 rejected" in load(wayhouse, "taxi", a)
    load(wayhouse, "taxi", b)
    assert "1 unchanged" in load(wayhouse, "taxi", a)
    assert wayhouse.count("raw.green_trips") == 100
    assert "1 replaced" in load(wayhouse, "taxi", write_month(tmp_path, "green", trips=40))
    wayhouse.run("unload", "green_tripdata_2024-02", "--no-build")
    assert wayhouse.count("raw.green_trips") == 40
    assert "green_tripdata_2024-01    40" in wayhouse.run("status")


def test_a_refused_file_fails_the_run_and_the_others_load(wayhouse, tmp_path):
    air.write_csv(tmp_path / "in")
    (tmp_path / "in" / "[red]notes.csv").write_text("a,b\n1,2\n")
    output = load(wayhouse, "air", tmp_path / "in", exits=1)
    assert "[red]notes.csv was refused: it is not air readings" in output
    assert wayhouse.count("meta.sources") == 1


def test_plain_mage_run_loads_too(wayhouse, tmp_path):
    variables = json.dumps({"sources": str(air.write_csv(tmp_path)), "build": False})
    wayhouse.run("run", "mage_project", "air", "--runtime-vars", variables, program="mage")
    assert wayhouse.count("meta.sources") == 1


def test_a_reader_that_loses_a_row_stores_nothing(wayhouse, own_copy, tmp_path):
    trips = own_copy / "mage_project" / "datasets" / "taxi" / "trips.py"
    trips.write_text(trips.read_text().replace("{table: trips}", "{table: trips[1:]}"))
    output = load(wayhouse, "taxi", write_month(tmp_path, "green", trips=50), exits=1)
    assert "its reader counted 50 rows, but gave 49" in output
    assert wayhouse.count("raw.green_trips") == 0
    assert not any(wayhouse.home.glob("lake/green_trips/*"))


def test_a_profile_chooses_the_warehouse(wayhouse, own_copy, new_database, tmp_path):
    other = replace(wayhouse, database=new_database())
    with (own_copy / "io_config.yaml").open("a") as config:
        config.write(f"other: {json.dumps(other.settings.values)}\n")
    load(wayhouse, "air", air.write_csv(tmp_path), "--profile", "other")
    assert other.count("meta.sources") == 1
    assert "Nothing is loaded" in wayhouse.run("status")
    assert "no profile 'third'" in wayhouse.run("status", "--profile", "third", exits=1)


def test_settings_come_from_dot_env(wayhouse, tmp_path):
    settings = wayhouse.settings.values
    (tmp_path / ".env").write_text("".join(f"{k}={json.dumps(v)}\n" for k, v in settings.items()))
    bare = {name: value for name, value in wayhouse.env.items() if name not in settings}
    output = wayhouse.run("sql", "SELECT current_user", cwd=tmp_path, env=bare)
    assert wayhouse.database.user in output


@pytest.mark.parametrize("command", [("status",), ("load", "zones", "a.csv"), ("doctor",)])
def test_a_database_out_of_reach_is_one_sentence(command, wayhouse):
    for change, advice in [({"password": "wrong"}, "PASSWORD"), ({"port": free_port()}, "PORT")]:
        output = replace(wayhouse, database=replace(wayhouse.database, **change)).run(
            *command, exits=1
        )
        assert f"POSTGRES_{advice}." in output
        assert command == ("doctor",) or output.count("\n") == 1


def test_a_missing_file_is_one_sentence(wayhouse, tmp_path):
    assert load(wayhouse, "taxi", tmp_path / "gone.csv", exits=1) == (
        f"gone.csv was refused: there is no such file in {tmp_path}.\n"
    )


def test_sql_is_csv_when_piped_and_a_table_on_a_terminal(wayhouse):
    query = (
        """SELECT -1.50 AS n, 'a,"b' AS "x y", '=1+1' AS f, NULL AS z, chr(27) || '[31m%' AS e;"""
    )
    assert wayhouse.run("sql", query) == 'n,x y,f,z,e\n-1.50,"a,""b",\'=1+1,,\x1b[31m%\n'
    shown = on_a_terminal(wayhouse, "sql", query)
    assert ("─────" in shown, "\x1b[31m" in shown) == (True, False)


def test_sql_streams_commits_and_names_errors(wayhouse):
    wayhouse.run("sql", "CREATE TABLE t AS SELECT generate_series(1, 25000) AS n")
    assert wayhouse.run("sql", "TABLE t").count("\n") == 25_001
    assert wayhouse.run("sql", "DELETE FROM t WHERE n = 7 RETURNING n") == "n\n7\n"
    assert (
        wayhouse.run("sql", "TABLE u", exits=1) == 'PostgreSQL says: relation "u" does not exist.\n'
    )


def test_a_terminal_shows_progress(wayhouse, tmp_path):
    assert "Storing" in on_a_terminal(
        wayhouse, "load", "air", air.write_csv(tmp_path), "--no-build"
    )


@pytest.mark.parametrize("command", [["--help"], ["status"], ["sql", "SELECT 1"]])
def test_quick_commands_import_nothing_slow(command, wayhouse):
    imports = wayhouse.run(*command, env=wayhouse.env | {"PYTHONPROFILEIMPORTTIME": "1"})
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in modules
    assert not modules & {
        "mage_ai",
        "pandas",
        "pyarrow",
        "polars",
        "dbt",
        "distributed",
        "requests",
    }


def test_ctrl_c_cancels_a_query_in_the_server(wayhouse):
    sleeping = "pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"
    query = wayhouse.start("sql", "SELECT pg_sleep(600)")
    wait_until(lambda: wayhouse.count(sleeping))
    query.send_signal(signal.SIGINT)
    assert "canceling statement" in query.communicate(timeout=60)[1]
    assert wayhouse.count(sleeping) == 0

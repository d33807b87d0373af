"""`import wayhouse`, in a script and in a Jupyter kernel."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import psutil
import pytest
from jupyter_client.manager import start_new_kernel

import wayhouse as package
from mage_project.utils.locks import file_lock
from tests.support import wait_until


@pytest.fixture
def api(wayhouse, monkeypatch):
    for name, value in wayhouse.env.items():
        monkeypatch.setenv(name, value)
    return package


def test_nothing_slow_is_imported_until_it_is_needed(wayhouse):
    code = """if True:
        import sys, wayhouse
        slow = lambda: print(sorted({"mage_ai", "pandas", "psycopg2"} & sys.modules.keys()))
        slow(), wayhouse.load, slow(), wayhouse.query("SELECT 1"), slow()"""
    lines = wayhouse.run("-c", code, program="python").splitlines()
    assert lines == ["[]", "['psycopg2']", "['pandas', 'psycopg2']"]


def test_query_keeps_types(api):
    frame = api.query("""
        CREATE SCHEMA marts;
        CREATE TABLE marts.t AS SELECT 9007199254740993 AS id, 1::int2 AS n, true AS paid,
            0.10 AS fare, timestamp '9999-01-01 10:00' AS seen, date '2024-02-29' AS day,
            timestamptz '2024-01-01 10:00+02' AS sent, '{"a": [1]}'::jsonb AS extra,
            ARRAY[1, NULL] AS lanes, '' AS note, interval '90 s' AS took;
        INSERT INTO t DEFAULT VALUES;
        SELECT *, n FROM t""")
    assert frame.iloc[0].tolist() == [
        *(9007199254740993, 1, True, Decimal("0.10"), pd.Timestamp("9999-01-01 10:00")),
        *(date(2024, 2, 29), pd.Timestamp("2024-01-01 08:00Z"), {"a": [1]}, [1, None], ""),
        *(pd.Timedelta(seconds=90), 1),
    ]
    assert frame.iloc[1].isna().all()
    assert [*map(str, frame.dtypes[["id", "n_2", "paid"]])] == ["Int64", "Int64", "boolean"]
    assert api.query("SELECT *, n FROM t WHERE false").dtypes.equals(frame.dtypes)
    assert api.query("DELETE FROM t").empty


def test_parameters_are_values_and_never_sql(api):
    texts = ["'; SELECT 1 --", "a\\'; b", "100%s", "$$;"]
    assert api.query("SELECT %s, %s, %s, %s", texts).iloc[0].tolist() == texts
    given = {"ids": pd.Series([1, 2]), "n": np.int64(2), "no": pd.NA, "doc": {"a": 1}}
    query = "SELECT %(n)s = ANY(%(ids)s), %(no)s IS NULL, %(doc)s::jsonb ? 'a', 5 %% 2 = 1"
    assert api.query(query, given).iloc[0].all()
    assert api.query("SELECT '5%' AS a", [])["a"][0] == "5%"
    for wrong in ("ab", [1], [1, 2, 3], {"a": 1}):
        with pytest.raises(api.WayhouseError, match="parameters"):
            api.query("SELECT %s, %s", wrong)


def test_load_takes_the_commands_options_and_no_others(api):
    for options, cause in [
        ({"tabel": "t"}, "did you mean table?"),
        ({"force": "no"}, "True or False"),
        ({"table": True}, "takes a value"),
    ]:
        with pytest.raises(api.WayhouseError, match=cause):
            api.load("table", "a.csv", **options)
    with pytest.raises(api.WayhouseError, match="is one of air"):
        api.load("trams")


def test_load_raises_for_a_refused_file_and_stores_the_others(api, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-a.csv").write_text("zip,n\n10001,-\n10002,4\n")
    (tmp_path / "b.csv").write_text("")
    with pytest.raises(api.LoadError, match=r"b\.csv was refused") as raised:
        api.load("table", "-a.csv", tmp_path / "b.csv", table="t", types={"zip": "text"}, null="-")
    outcomes = {(each.status, each.rows_loaded) for each in raised.value.sources}
    assert outcomes == {("loaded", 2), ("refused", 0)}
    assert "2 loaded" in capsys.readouterr().out
    assert api.query("SELECT zip, n FROM raw.t WHERE n > 0").values.tolist() == [["10002", 4]]


@pytest.mark.system
def test_in_a_jupyter_kernel(private_wayhouse, tmp_path):
    (tmp_path / "a.csv").write_text("n\n1\n2\n")
    own = {name: str(tmp_path / name) for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR")}
    env = private_wayhouse.env | own
    kernel, client = start_new_kernel(env=env, cwd=str(tmp_path))

    def cell(code):
        shown = []
        reply = client.execute_interactive(code, output_hook=shown.append, timeout=300)
        assert reply["content"]["status"] == "ok", reply["content"]
        return "".join(message["content"].get("text", "") for message in shown)

    def interrupt(code, is_under_way):
        client.execute(code, stop_on_error=False)
        wait_until(is_under_way)
        kernel.interrupt_kernel()
        assert client.get_shell_msg(timeout=60)["content"]["ename"] == "KeyboardInterrupt"
        wait_until(lambda: not is_under_way())

    try:
        cell("import asyncio, sys, wayhouse; asyncio.get_running_loop()")
        load = "print(wayhouse.load('table', 'a.csv', table='t', no_build=True)[0].status)"
        assert "Rows: 2 loaded" in cell(load)
        assert cell(load).endswith("\nunchanged\n")

        sleeping = "pg_stat_activity WHERE wait_event = 'PgSleep'"
        interrupt(
            "wayhouse.query('SELECT pg_sleep(600)')", lambda: private_wayhouse.count(sleeping)
        )
        children = psutil.Process(kernel.provisioner.pid).children
        with file_lock(private_wayhouse.home, "_lake"):  # which the load would wait for
            interrupt(load, lambda: [c for c in children() if c.status() != psutil.STATUS_ZOMBIE])
        total = "wayhouse.query('SELECT sum(n) FROM raw.t').iat[0, 0]"
        assert cell(f"print({total}, 'mage_ai' in sys.modules)") == "3 False\n"
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)

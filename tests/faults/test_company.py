"""Other loads, readers, and users' own objects."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from mage_project.samples import air, pneuma
from mage_project.samples.taxi import write_month
from mage_project.storage.postgres.tables import parts
from tests.faults.state import NEW, OLD, assert_settled, whole_versions
from tests.support import wait_until


def at_once(wayhouse, *loads):
    processes = [wayhouse.start("load", *load, "--no-build") for load in loads]
    outputs = ["".join(process.communicate()) for process in processes]
    assert [process.returncode for process in processes] == [0] * len(loads), outputs
    return outputs


def test_two_loads_of_one_source_store_it_once(wayhouse, versions):
    outputs = at_once(wayhouse, ("taxi", versions.old), ("taxi", versions.old))
    assert sorted("1 unchanged" in output for output in outputs) == [False, True]
    assert_settled(wayhouse, OLD)


def test_two_versions_at_once_leave_one_of_them(wayhouse, versions):
    at_once(wayhouse, ("taxi", versions.old), ("taxi", versions.new))
    assert_settled(wayhouse, whole_versions(wayhouse)[0])


def test_different_sources_at_once(wayhouse, versions, tmp_path):
    small = write_month(tmp_path, "green", "2024-02", trips=50)
    at_once(wayhouse, ("taxi", versions.old), ("taxi", small), ("air", air.write_csv(tmp_path)))
    assert (wayhouse.count("raw.green_trips"), wayhouse.count("meta.sources")) == (OLD + 50, 3)


def test_a_long_query_keeps_its_rows_and_holds_up_no_dashboard(wayhouse, versions):
    wayhouse.load("taxi", versions.old)
    waiting = "pg_locks WHERE NOT granted AND relation = 'raw.green_trips'::regclass"
    with ThreadPoolExecutor() as pool, wayhouse.database.session() as long_query:
        long_query.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE raw.green_trips LIMIT 1")
        replacement = pool.submit(wayhouse.load, "taxi", versions.new)
        wait_until(lambda: wayhouse.count(waiting))

        assert wayhouse.count("raw.green_trips") == OLD
        long_query.execute("SELECT count(*) FROM raw.green_trips")
        assert long_query.fetchone() == (OLD,)
        long_query.execute("COMMIT")

        assert replacement.result()[0].status == "replaced"
    assert_settled(wayhouse, NEW)


def test_readers_of_two_tables_see_whole_versions_and_never_deadlock(
    wayhouse, tmp_path, monkeypatch
):
    monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 10)
    files = [pneuma.write_recording(tmp_path / str(n), vehicles=n) for n in (3, 4)]
    counts = "(SELECT count(*) FROM raw.pneuma_{}), (SELECT count(*) FROM raw.pneuma_{})"
    orders = [f"SELECT {counts}".format(*o) for o in [("tracks", "points"), ("points", "tracks")]]
    whole = {wayhouse.load("pneuma", file) and wayhouse.rows(orders[0])[0] for file in files}
    done = threading.Event()

    def read(query):
        with wayhouse.database.session() as cursor:
            seen = set()
            while not done.is_set():
                cursor.execute(query)
                seen.add(tuple(sorted(cursor.fetchone())))
            return seen

    with ThreadPoolExecutor() as pool:
        readers = [pool.submit(read, query) for query in orders]
        try:
            statuses = {wayhouse.load("pneuma", file)[0].status for file in files * 3}
        finally:
            done.set()
    assert statuses == {"replaced"}
    assert set().union(*(reader.result() for reader in readers)) == whole


def test_a_users_view_and_grant_survive_a_replacement(wayhouse, versions, new_database):
    wayhouse.load("taxi", versions.old)
    wayhouse.rows("CREATE VIEW public.mine AS SELECT * FROM raw.green_trips")
    wayhouse.rows("GRANT USAGE ON SCHEMA raw TO PUBLIC; GRANT SELECT ON raw.green_trips TO PUBLIC")
    wayhouse.load("taxi", versions.new)

    assert wayhouse.count("public.mine") == NEW
    colleague = replace(new_database(), dbname=wayhouse.database.dbname)
    assert replace(wayhouse, database=colleague).count("raw.green_trips") == NEW

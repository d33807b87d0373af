"""A warehouse and lake of format 1 are migrated on first use, with all that users built on them."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.stored.health import differences
from mage_project.storage.migration import lake, warehouse
from mage_project.utils.errors import WayhouseError

FORMAT_1 = Path(__file__).parent / "format_1"
USERS_THINGS = """
    CREATE VIEW public.fast WITH (security_barrier) AS SELECT * FROM raw.pneuma_points;
    CREATE MATERIALIZED VIEW public.summed AS SELECT count(*) AS n FROM raw.pneuma_points;
    CREATE UNIQUE INDEX summed_n ON public.summed (n);
    CREATE VIEW public.on_top AS SELECT n, (SELECT count(*) FROM public.fast) FROM public.summed;
    CREATE MATERIALIZED VIEW public.both AS
        SELECT n, track_id FROM public.summed, raw.pneuma_tracks;
    CREATE INDEX by_speed ON raw.pneuma_points (speed_kmh);
    CREATE UNIQUE INDEX one_each ON raw.toll_passages (source_id, row_id);
    CREATE TABLE raw.mine AS SELECT 1 AS source_id;
    CREATE TABLE raw_parts.source_7_0123abcd (left_by_a_kill int);
    GRANT SELECT ON raw.pneuma_points, public.fast, public.summed TO pg_monitor;
    GRANT SELECT (pickup_at) ON raw.green_trips TO PUBLIC;
    ALTER DEFAULT PRIVILEGES IN SCHEMA raw GRANT SELECT ON TABLES TO pg_signal_backend;
    COMMENT ON TABLE raw.green_trips IS 'Ours: 100%';
    ALTER TABLE raw.green_trips ENABLE ROW LEVEL SECURITY, ADD note text DEFAULT 'x';
    CREATE POLICY paid ON raw.green_trips FOR SELECT USING (fare_amount > 0)"""
KEPT = {
    "SELECT count(*) FROM public.fast": 3,
    "SELECT n + count FROM public.on_top": 6,
    "SELECT count(*) FROM public.both": 2,
    "SELECT count(*) FROM raw.mine": 1,
    "SELECT count(*) FROM raw.green_trips WHERE note = 'x'": 3,
    "SELECT reloptions FROM pg_class WHERE relname = 'fast'": ["security_barrier=true"],
    "SELECT count(*) FROM pg_indexes WHERE indexname IN ('summed_n', 'by_speed', 'one_each')": 3,
    "SELECT has_table_privilege('pg_monitor', 'raw.pneuma_points', 'SELECT')": True,
    "SELECT has_table_privilege('pg_monitor', 'public.summed', 'SELECT')": True,
    "SELECT has_table_privilege('pg_signal_backend', 'raw.pneuma_points', 'SELECT')": False,
    "SELECT has_column_privilege('public', 'raw.green_trips', 'pickup_at', 'SELECT')": True,
    "SELECT obj_description('raw.green_trips'::regclass)": "Ours: 100%",
    "SELECT relrowsecurity FROM pg_class WHERE oid = 'raw.green_trips'::regclass": True,
    "SELECT count(*) FROM pg_policies WHERE tablename = 'green_trips'": 1,
}


class Killed(BaseException):
    """Passes every handler, as the end of a process does."""


@pytest.fixture
def old(wayhouse):
    shutil.copytree(FORMAT_1 / "lake", wayhouse.home / "lake")
    wayhouse.rows((FORMAT_1 / "warehouse.sql").read_text(encoding="utf-8"))
    wayhouse.rows(USERS_THINGS)
    return wayhouse


def kept(wayhouse):
    wayhouse.rows("REFRESH MATERIALIZED VIEW public.summed; REFRESH MATERIALIZED VIEW public.both")
    return {query: wayhouse.value(query) for query in KEPT}


def assert_migrated(wayhouse):
    assert kept(wayhouse) == KEPT
    assert differences(Run(wayhouse.settings)) == (6, [])
    assert wayhouse.rows("TABLE meta.format") == [(2, True)]
    assert wayhouse.value("SELECT to_regnamespace('raw_parts')") is None
    assert wayhouse.count("pg_inherits WHERE inhparent = 'raw.by_speed'::regclass") == 2


def test_users_views_grants_indexes_and_tables_are_kept(old):
    assert kept(old) == KEPT
    assert old.run("sql", "SELECT sum(rows_filtered) FROM meta.sources").startswith("sum\n0\n")
    assert_migrated(old)
    old.unload("20181024_d1_0830_0900")
    assert old.count("public.fast") == 0


def test_a_kill_before_any_step_loses_nothing_and_the_next_use_goes_on(old, monkeypatch):
    """Each try gets one step further than the last: one more record, or one more commit."""

    def dying(function):
        def call(*arguments):
            if not next(steps):
                raise Killed
            return function(*arguments)

        return call

    for module, name in [(lake, "write_record"), (warehouse, "transaction")]:
        monkeypatch.setattr(module, name, dying(getattr(module, name)))
    kills = 0
    while kills < 99:
        steps = iter([True, False])
        try:
            prepare_storage(Run(old.settings))
            break
        except Killed:
            kills += 1
            assert kept(old) == KEPT
    assert 15 < kills < 99
    assert_migrated(old)


def test_a_view_that_cannot_be_moved_is_named_before_anything_changes(old, server, new_database):
    analyst = new_database().user
    with replace(server, dbname=old.database.dbname).session() as superuser:
        superuser.execute(
            f"CREATE VIEW theirs AS TABLE raw.pneuma_points; ALTER VIEW theirs OWNER TO {analyst}"
        )
        superuser.execute(f"GRANT SELECT ON raw.pneuma_points TO {analyst}")
        with pytest.raises(WayhouseError, match=f"view theirs .* `GRANT {analyst} TO"):
            prepare_storage(Run(old.settings))
        assert old.rows("TABLE meta.format") == [(1,)]
        superuser.execute(f"GRANT {analyst} TO {old.database.user}")
        prepare_storage(Run(old.settings))
    assert old.count("theirs") == 3
    assert_migrated(old)


def test_a_cut_file_or_record_is_migrated_as_damaged_and_then_mended(old):
    (file,) = old.home.glob("lake/green_trips/*/*")
    file.write_bytes(file.read_bytes()[:-50])
    (old.home / "lake/_ledger/counts-871f8568.json").write_text("{")
    assert "2 differences" in old.run("doctor", exits=1)
    old.run("db", "restore", "--no-build")
    assert_migrated(old)

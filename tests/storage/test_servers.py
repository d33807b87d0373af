"""Other people's servers: a pooler, time-outs, publications and hosted logins."""

import os
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from mage_project.samples import tolls
from mage_project.services.ports import free_port, is_listening
from mage_project.services.postgres.reader import reader
from mage_project.settings import Settings
from mage_project.storage.postgres import reader_role
from mage_project.storage.postgres.database import transaction
from mage_project.storage.postgres.locks import lock_dataset
from mage_project.storage.postgres.tables import parts
from mage_project.utils import console
from mage_project.utils.errors import WayhouseError
from tests.marts.building import refresh
from tests.support import Wayhouse, wait_until

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def pooled(wayhouse):
    """The same warehouse through PgBouncer in transaction mode, which also takes `role.project`."""
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    real, port = wayhouse.database, free_port()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        password = real.password.replace("'", "''")
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{real.dbname} = host={real.host} port={real.port} user={real.user} "
            f"password='{password}'\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        as_other = ["--user=nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen(
            [PGBOUNCER, "--quiet", *as_other, folder / "pgbouncer.ini"]
        ) as pooler:
            wait_until(lambda: is_listening(port))
            yield replace(wayhouse, database=replace(real, port=port))
            pooler.kill()


def load_replace_and_build(wayhouse, folder):
    for passages in (50, 60):
        file = tolls.write_delivery(folder, passages=passages)
        assert not wayhouse.load("tolls", file, replace=True)[0].has_failed
        refresh(wayhouse, "tolls")
    assert wayhouse.value("SELECT sum(passages) FROM marts.toll_hourly") == 60


def test_behind_pgbouncer_with_other_traffic_no_lock_stays(pooled, wayhouse, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "ROWS_FOR_A_PART", 10)
    done = threading.Event()

    def traffic():
        with pooled.database.session() as cursor:
            while not done.is_set():
                cursor.execute("SELECT pg_sleep(0.02)")

    with ThreadPoolExecutor() as pool:
        others = [pool.submit(traffic) for _ in range(3)]
        try:
            load_replace_and_build(pooled, tmp_path)
        finally:
            done.set()
    assert [other.result() for other in others] == [None] * 3
    here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    assert wayhouse.count(f"pg_locks WHERE locktype = 'advisory' AND {here}") == 0


def test_the_reader_logs_in_with_the_project_that_our_own_login_has(pooled):
    with replace(pooled.database, user=f"{pooled.database.user}.abc").session() as cursor:
        assert reader_role.login_of(cursor, "reader") == "reader.abc"
    with pooled.database.session() as cursor:
        assert reader_role.login_of(cursor, "reader") == "reader"


def test_a_server_that_takes_only_plain_passwords_gets_one(wayhouse, server, monkeypatch):
    create = reader_role._create_role

    def as_neon(cursor, role, password):
        if password.startswith("SCRAM"):
            cursor.execute(
                "DO $$ BEGIN RAISE 'only supports being given plaintext passwords'; END $$"
            )
        create(cursor, role, password)

    monkeypatch.setattr(reader_role, "_create_role", as_neon)
    owner = Wayhouse(wayhouse.home, replace(server, dbname=wayhouse.database.dbname))
    assert replace(owner, database=reader(owner.settings)).count("meta.sources") == 0


def test_time_outs_and_a_publication_stop_neither_load_nor_marts(wayhouse, server, tmp_path):
    name = wayhouse.database.dbname
    with replace(server, dbname=name).session() as cursor:
        cursor.execute(
            f"""CREATE PUBLICATION everything FOR ALL TABLES;
                ALTER ROLE {name} SET statement_timeout = '2s';
                ALTER ROLE {name} SET idle_in_transaction_session_timeout = '500ms'"""
        )
        if cursor.connection.server_version >= 140000:
            cursor.execute(f"ALTER ROLE {name} SET idle_session_timeout = '2s'")
    wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=5, name="first.tgz"))
    wayhouse.rows(
        """CREATE FUNCTION nap() RETURNS trigger LANGUAGE plpgsql AS
               'BEGIN PERFORM pg_sleep(2.2); RETURN NULL; END';
           CREATE TRIGGER slow AFTER DELETE ON raw.toll_passages EXECUTE FUNCTION nap()"""
    )
    wayhouse.unload("first.tgz")
    wayhouse.rows("DROP TRIGGER slow ON raw.toll_passages")
    load_replace_and_build(wayhouse, tmp_path)
    assert "statement_timeout of 2s" in wayhouse.run("doctor")


def test_doctor_names_a_missing_right(wayhouse):
    name = wayhouse.database.dbname
    wayhouse.rows(f"REVOKE TEMPORARY ON DATABASE {name} FROM PUBLIC, {name}")
    assert f'GRANT TEMPORARY ON DATABASE "{name}"' in wayhouse.run("doctor", exits=1)


def test_a_wait_says_what_it_waits_for(wayhouse, month, monkeypatch):
    said = []
    monkeypatch.setattr(console, "_NOTICED_WAIT_S", 0)
    monkeypatch.setattr(console, "say", said.append)
    wayhouse.load("taxi", month(20))
    with ThreadPoolExecutor() as pool, wayhouse.database.session() as cursor, transaction(cursor):
        lock_dataset(cursor, "taxi")
        loading = pool.submit(wayhouse.load, "taxi", month(30))
        wait_until(lambda: said)
    assert said == ["Waiting for a build of the marts, or another run of taxi ..."]
    assert loading.result()[0].status == "replaced"


def test_a_whole_url_and_sslmode_are_settings(wayhouse, tmp_path):
    by_url = Wayhouse(
        wayhouse.home, values={"POSTGRES_URL": f"{wayhouse.database.url}?sslmode=disable"}
    )
    assert "1 loaded" in by_url.run("load", "tolls", tolls.write_delivery(tmp_path, passages=20))
    assert wayhouse.value("SELECT sum(passages) FROM marts.toll_hourly") == 20
    assert by_url.run("db", "url").endswith("?sslmode=disable\n")
    by_url.values["POSTGRES_SSLMODE"] = "require"
    assert "check POSTGRES_SSLMODE" in by_url.run("status", exits=1)


def test_a_broken_url_is_named_without_its_password(tmp_path):
    with pytest.raises(WayhouseError, match="POSTGRES_URL must be like") as error:
        Settings("default", tmp_path, {"POSTGRES_URL": "postgres//me:hush@db"}).own_database  # noqa: B018
    assert "hush" not in str(error.value)

import os
import pwd
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pytest

from mage_project.samples import air
from mage_project.services.postgres.server import PrivateServer


def test_it_starts_on_first_use_even_in_a_folder_closed_to_others(private_wayhouse, tmp_path):
    tmp_path.chmod(0o700)
    url = private_wayhouse.run("db", "url").strip()

    assert private_wayhouse.value("SHOW listen_addresses") == urlsplit(url).hostname == "127.0.0.1"
    assert private_wayhouse.value("SHOW fsync") == "on"
    password = private_wayhouse.home / "secrets" / "postgres_password"
    assert stat.S_IMODE(password.stat().st_mode) == 0o600
    with pytest.raises(psycopg2.OperationalError, match="password"):
        psycopg2.connect(url.replace(password.read_text(), "guess"))

    private_wayhouse.run("db", "stop")
    with pytest.raises(psycopg2.OperationalError):
        psycopg2.connect(url)
    private_wayhouse.run("db", "start")
    psycopg2.connect(url).close()


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_runs_it_as_themselves():
    user = pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory() as home:
        os.chown(home, user.pw_uid, user.pw_gid)
        # Imported as root, because the project may lie where that user cannot read it.
        # Their own environment, in which PostgreSQL is looked for too, would be open to them.
        script = f"""if True:
            import os, pathlib, sys, encodings.idna
            sys.prefix = {home!r}
            from mage_project.services.postgres.server import PrivateServer
            os.setgid({user.pw_gid}); os.setuid({user.pw_uid})
            server = PrivateServer(pathlib.Path({home!r}))
            with server.start().session() as cursor:
                cursor.execute("SELECT 1")
            server.stop()"""
        subprocess.run([sys.executable, "-c", script], check=True, env={"PATH": os.defpath})
        assert (Path(home) / "postgres" / "data").stat().st_uid == user.pw_uid


def test_first_commands_that_race_share_one_server(private_wayhouse):
    racers = [private_wayhouse.start("db", "url") for _ in range(4)]
    answers = {racer.communicate() for racer in racers}
    assert [racer.returncode for racer in racers] == [0] * 4
    assert len(answers) == 1


def test_another_major_version_is_left_untouched_and_the_lake_restores_it(
    private_wayhouse, tmp_path
):
    (entry,) = private_wayhouse.load("air", air.write_csv(tmp_path))
    server = PrivateServer(private_wayhouse.home)
    server.stop()
    (server.folder / "data" / "PG_VERSION").write_text("11\n")
    before = {path: path.stat().st_mtime_ns for path in server.folder.rglob("*")}

    assert "is from PostgreSQL 11" in private_wayhouse.run("status", exits=1)
    assert {path: path.stat().st_mtime_ns for path in server.folder.rglob("*")} == before

    shutil.rmtree(server.folder)
    assert "db restore" in private_wayhouse.run("status")
    private_wayhouse.run("db", "restore")
    assert private_wayhouse.count("raw.air_readings") == entry.rows_loaded

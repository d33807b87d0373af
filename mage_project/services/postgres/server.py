"""The private PostgreSQL server, under WAYHOUSE_HOME."""

import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from mage_project.services.ports import LOOPBACK, free_port, is_listening
from mage_project.services.postgres.programs import installed_programs
from mage_project.services.secrets import secret
from mage_project.storage.postgres.database import Database, one_value
from mage_project.utils.errors import WayhouseError

_NAME = "wayhouse"
_START_TIMEOUT_S = 600
_ACCESS = f"""
listen_addresses = '{LOOPBACK}'
unix_socket_directories = ''
timezone = 'UTC'
"""
TUNING = """
wal_level = minimal  # a new table is flushed once, not written twice; just as durable
max_wal_senders = 0
max_wal_size = 2GB
shared_buffers = 256MB
work_mem = 32MB
maintenance_work_mem = 128MB
max_locks_per_transaction = 512  # a query locks every part of a table
random_page_cost = 1.1
jit = off  # compiling for hundreds of parts takes longer than the query
"""


@dataclass(frozen=True)
class PrivateServer:
    home: Path

    @property
    def folder(self) -> Path:
        return self.home / "postgres"

    def start(self) -> Database:
        """Quick if it is running already."""
        if not (port := self.port()):
            with self._lock():
                port = self._wait_for_port() or self._launch()
        return self._database(port)

    def stop(self, mode: str = "fast") -> bool:
        """Whether it was running."""
        if not self._is_alive():
            return False
        with self._lock():
            self._run("pg_ctl", "stop", f"--mode={mode}", "--pgdata={}/data")
        return True

    def port(self) -> int | None:
        """None unless it is ready for connections."""
        state = self._state()
        is_ready = state[7:8] == ["ready"] and self._is_alive() and is_listening(int(state[3]))
        return int(state[3]) if is_ready else None

    def _launch(self) -> int:
        if not (self.folder / "data").exists():
            self._create()
        # The same port as last time, if it can be had, so that saved connections keep working.
        remembered = self.folder / "port"
        port = int(remembered.read_text() or 0) if remembered.exists() else 0
        if not port or is_listening(port):
            remembered.write_text(str(port := free_port()))
        options = (f"--options=-p {port}", f"--timeout={_START_TIMEOUT_S}")
        self._run("pg_ctl", "start", "--pgdata={}/data", "--log={}/data/server.log", *options)
        return port

    def _create(self) -> None:
        """Under another name until it is whole, in case we are killed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o755)
        for abandoned in self.folder.glob("new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        workshop = Path(tempfile.mkdtemp(prefix="new-", dir=self.folder))
        (workshop / "password").write_text(secret(self.home, "postgres_password"))
        if user := _server_user():
            for path in (workshop, workshop / "password"):
                os.chown(path, user.pw_uid, user.pw_gid)
        data = f"{{}}/{workshop.name}/data"
        self._run(
            "initdb",
            f"--pgdata={data}",
            f"--pwfile={{}}/{workshop.name}/password",
            f"--username={_NAME}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
        )
        with (workshop / "data" / "postgresql.conf").open("a") as configuration:
            configuration.write(_ACCESS + TUNING)
        self._run("postgres", "--single", "-D", data, "postgres", stdin=f"CREATE DATABASE {_NAME}")
        (workshop / "data").rename(self.folder / "data")
        shutil.rmtree(workshop)

    def _run(self, program: str, *arguments: str, stdin: str = "") -> None:
        """`{}` in an argument stands for the server's folder.

        PostgreSQL refuses to run as root, and the user it runs as instead may be barred from the
        folders above. So it is handed the folder already open, and reaches it by that descriptor.
        That also keeps the folder's name out of the shell that pg_ctl starts.
        """
        user, descriptor = _server_user(), os.open(self.folder, os.O_RDONLY)
        by_descriptor = Path(f"/proc/self/fd/{descriptor}")
        folder = by_descriptor if by_descriptor.exists() else self.folder
        try:
            result = subprocess.run(
                [self._programs() / program, *(a.replace("{}", str(folder)) for a in arguments)],
                input=stdin,
                capture_output=True,
                text=True,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                pass_fds=[descriptor],
                user=user and user.pw_uid,
                group=user and user.pw_gid,
                extra_groups=user and [],
            )
        finally:
            os.close(descriptor)
        if result.returncode:
            log = self.folder / "data" / "server.log"
            output = (
                log.read_text(errors="replace") if "start" in arguments and log.exists() else ""
            )
            fatal = [
                line.partition("FATAL:")[2] for line in output.splitlines() if "FATAL:" in line
            ]
            cause = " ".join((fatal[-1] if fatal else result.stderr).split())
            raise WayhouseError(f"The private PostgreSQL in {self.folder} failed: {cause}")

    def _programs(self) -> Path:
        installed, version_file = installed_programs(), self.folder / "data" / "PG_VERSION"
        if not installed:
            raise WayhouseError("PostgreSQL is not installed; run `wayhouse db install`.")
        version = int(float(version_file.read_text())) if version_file.exists() else max(installed)
        if version not in installed:
            raise WayhouseError(
                f"The private database is from PostgreSQL {version}, and version {max(installed)} "
                f"is installed; it was left untouched, so install version {version}, or move "
                f"{self.folder} away and run `wayhouse db restore`."
            )
        return installed[version]

    def _wait_for_port(self) -> int | None:
        """A server that a killed run left starting, or that is stopping, is given time."""
        deadline = time.monotonic() + _START_TIMEOUT_S
        while self._is_alive() and not self.port() and time.monotonic() < deadline:
            time.sleep(0.05)
        return self.port()

    def _is_alive(self) -> bool:
        """After a crash, the noted process id may be dead, or another program's."""
        with suppress(psutil.Error, IndexError, ValueError):
            server = psutil.Process(int(self._state()[0]))
            is_running = "postgres" in server.name() and server.status() != psutil.STATUS_ZOMBIE
            return is_running and not self._forget_originals_server()
        return False

    def _forget_originals_server(self) -> bool:
        """A home that was copied while its server ran names that server. Returns whether it did.

        PostgreSQL notes its folder's inode, as the key of its shared memory. Where that is not
        this folder's, the server is asked whether it sees a file that is put here.
        """
        data, state = self.folder / "data", self._state()
        if state[7:8] != ["ready"] or int(state[6].split()[0]) == data.stat().st_ino:
            return False
        with (
            tempfile.NamedTemporaryFile(dir=data, prefix="whose-") as probe,
            self._database(int(state[3])).session() as cursor,
        ):
            if one_value(cursor, "SELECT pg_stat_file(%s, true)", Path(probe.name).name):
                return False
        (data / "postmaster.pid").unlink(missing_ok=True)
        return True

    def _database(self, port: int) -> Database:
        return Database(LOOPBACK, port, _NAME, _NAME, secret(self.home, "postgres_password"))

    def _state(self) -> list[str]:
        with suppress(FileNotFoundError):
            lines = (self.folder / "data" / "postmaster.pid").read_text().splitlines()
            return [line.strip() for line in lines]
        return []

    def _lock(self) -> FileLock:
        return FileLock(self.home / "locks" / "_postgres.lock")


def _server_user() -> pwd.struct_passwd | None:
    """Who runs the server in root's place; None for anyone else, who runs it themselves."""
    if os.geteuid() != 0:
        return None
    with suppress(KeyError):
        return pwd.getpwnam("postgres")
    return pwd.getpwnam("nobody")

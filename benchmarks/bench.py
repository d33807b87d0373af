"""The bench itself: one server, fresh databases and homes, and whole processes timed."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import NamedTuple, Self

import uv

from mage_project.services.ports import LOOPBACK, free_port
from mage_project.services.postgres.server import TUNING, PrivateServer
from mage_project.storage.postgres.database import Database

HERE = Path(__file__).parent
FOLDER = HERE.parent / ".bench"
WAYHOUSE = Path(sys.executable).with_name("wayhouse")
# Nothing listens on port 9, so a download that was not meant stays on this machine.
NO_PUBLISHERS = {
    f"{name}_URL": f"http://{LOOPBACK}:9"
    for name in ("TAXI", "TAXI_MIRROR", "ZONES", "TOLLS", "PNEUMA", "AIR")
}


class Timing(NamedTuple):
    seconds: float
    peak_mb: float

    @classmethod
    def of_runs(cls, runs: Sequence[Self]) -> Self:
        return cls(median(run.seconds for run in runs), max(run.peak_mb for run in runs))


@dataclass(frozen=True)
class Trial:
    """An empty database and an empty home."""

    database: Database
    home: Path

    @property
    def env(self) -> dict[str, str]:
        postgres = {f"POSTGRES_{k.upper()}": str(v) for k, v in self.database.login.items()}
        switched_off = dict.fromkeys(["GCS_BUCKET", "DASK_SCHEDULER_ADDRESS"], "")
        folders = {"WAYHOUSE_HOME": str(self.home), "MAGE_DATA_DIR": str(self.home / "mage")}
        return os.environ | postgres | switched_off | folders | NO_PUBLISHERS

    def time(self, *command: object) -> Timing:
        """The peak is that of the largest single process, the server's aside."""
        with tempfile.TemporaryFile("w+") as output:
            started = time.perf_counter()
            process = subprocess.Popen(
                [*map(str, command)], env=self.env, cwd=self.home, stdout=output, stderr=output
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            if status:
                output.seek(0)
                raise SystemExit(f"{command} failed:\n{output.read()}")
        return Timing(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    def rows(self, query: str) -> list[tuple]:
        with self.database.session() as cursor:
            cursor.execute(query)
            return cursor.fetchall() if cursor.description else []

    def empty(self) -> None:
        """For a trial whose servers should keep running."""
        self.rows("DROP SCHEMA IF EXISTS meta, raw, staging, marts CASCADE")
        shutil.rmtree(self.home / "lake", ignore_errors=True)
        os.sync()

    @contextmanager
    def serving(self, command: str) -> Iterator[tuple[str, str]]:
        """Runs `ui` or `dashboards`, and yields its address and password once it is ready."""
        port = free_port()
        arguments = [WAYHOUSE, command, f"--port={port}"]
        with subprocess.Popen(arguments, env=self.env, stdout=subprocess.PIPE, text=True) as server:
            try:
                password = next(line for line in server.stdout if "Password:" in line).split()[-1]
                yield f"http://{LOOPBACK}:{port}", password
            finally:
                server.terminate()
                server.communicate()


@contextmanager
def server(stock: bool) -> Iterator[Database]:
    """The private server, or the same with none of its tuning."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as home:
        private = PrivateServer(Path(home))
        try:
            if stock:
                private.start()
                private.stop()
                configuration = private.folder / "data" / "postgresql.conf"
                configuration.write_text(configuration.read_text().replace(TUNING, ""))
            yield private.start()
        finally:
            private.stop()


@contextmanager
def fresh_trial(superuser: Database) -> Iterator[Trial]:
    home = Path(tempfile.mkdtemp(dir=FOLDER))
    with superuser.session() as cursor:
        cursor.execute("CREATE DATABASE trial")
        cursor.execute("CHECKPOINT")
        os.sync()  # so that no contender pays for the writes of the one before
        try:
            yield Trial(replace(superuser, dbname="trial"), home)
        finally:
            cursor.execute("DROP DATABASE trial WITH (FORCE)")
            shutil.rmtree(home)


def peers_python() -> Path:
    """In an environment of their own, byte-compiled like ours."""
    environment, installer = FOLDER / "peers", uv.find_uv_bin()
    subprocess.run([installer, "venv", "-q", "--allow-existing", "-p3.11", environment], check=True)
    install = ["install", "-q", "--compile-bytecode", "-r", HERE / "peers" / "requirements.txt"]
    subprocess.run([installer, "pip", *install, "--python", environment], check=True)
    return environment / "bin" / "python"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))

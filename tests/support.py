"""Drives Wayhouse as a user does, or one layer down where only the result matters."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from mage_project.services.mage.executor import run_pipeline
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.sources.report import failures
from mage_project.sources.run import Run
from mage_project.sources.upkeep import unload
from mage_project.storage.postgres.database import Database
from mage_project.storage.postgres.tables.parts import loose_parts
from mage_project.utils.errors import WayhouseError
from mage_project.variables import BLANK_VARIABLES

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
REAL_DATA = Path(os.getenv("WAYHOUSE_TEST_DATA") or ROOT.parent / "shared" / "data")


def setting_names():
    return re.findall(r"^#?([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)


@dataclass
class Wayhouse:
    home: Path
    database: Database | None = None
    values: dict = field(default_factory=dict)
    """Further settings."""

    @property
    def settings(self):
        own = self.database.login if self.database else {}
        postgres = {f"POSTGRES_{name.upper()}": str(value) for name, value in own.items()}
        return Settings("default", self.home, postgres | self.values)

    @property
    def env(self):
        return {**os.environ, **self.settings.values, "WAYHOUSE_HOME": str(self.home)}

    def start(self, *arguments, program="wayhouse", **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [BIN / program, *map(str, arguments)]
        return subprocess.Popen(command, **{"env": self.env, "cwd": ROOT, **pipes, **options})

    def run(self, *arguments, exits=0, **options):
        """Returns all that the command printed."""
        process = self.start(*arguments, **options)
        output = "".join(process.communicate(timeout=600))
        assert process.returncode == exits, output
        assert "Traceback" not in output or options.get("program"), output
        return output

    def load(self, pipeline, /, *sources, **variables):
        """Runs the pipeline in Mage, in this process and without the marts. Returns the entries."""
        return list(self.run_pipeline(pipeline, *sources, **variables).entries)

    def run_pipeline(self, pipeline, /, *sources, **variables):
        """Returns what the last block was handed. Refused sources are in it, and raise nothing."""
        given, outputs = {"sources": [*map(str, sources)], "build": False, **variables}, []
        try:
            with ThreadPoolExecutor(
                1
            ) as thread:  # Playwright has an event loop running in this one
                given = BLANK_VARIABLES | given
                thread.submit(run_pipeline, pipeline, given, self.settings, outputs).result()
        except WayhouseError as error:
            last = outputs[-1] if outputs else None
            if not (last and str(error) == "\n".join(failures(last))):
                raise
        return outputs[-1]

    def unload(self, name):
        """Returns the source that was removed."""
        run = Run(self.settings)
        (source,), _ = unload.choose([name], None, None, run)
        unload.unload_sources([source], run)
        return source

    def rows(self, query, *parameters):
        with warehouse(self.settings).session() as cursor:
            cursor.execute(query, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def value(self, query, *parameters):
        return self.rows(query, *parameters)[0][0]

    def count(self, table):
        return self.value(f"SELECT count(*) FROM {table}")

    def lake_rows(self, table, columns="count(*)"):
        files = str(self.home / "lake" / table / "*" / "*.parquet")
        with duckdb.connect() as lake:
            return lake.execute(f"SELECT {columns} FROM read_parquet(?)", [files]).fetchall()

    def leftovers(self):
        """Temporary tables and files, of which a finished run leaves none."""
        with warehouse(self.settings).session() as cursor:
            loose = loose_parts(cursor)
        return [
            *loose,
            *(path for f in ("scratch", "pending", "work") for path in self.home.glob(f"{f}/*")),
        ]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result

"""Drives Wayhouse as a user does, or one layer down where only the result matters."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from mage_project.datasets import find_dataset
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.sources.entries import from_manifest
from mage_project.sources.finding.find import find_sources
from mage_project.sources.reading.parse import parse_sources
from mage_project.sources.run import Run, options_from
from mage_project.sources.storing.export import export_sources
from mage_project.storage.postgres.database import Database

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
        own = vars(self.database) if self.database else {}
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

    def load(self, dataset, *sources, force=False, **variables):
        """Runs a pipeline's steps up to PostgreSQL without Mage, and returns the entries."""
        options = options_from(variables, self.settings)
        run = Run(self.settings, tuple(map(str, sources)), options, force)
        found = find_sources(find_dataset(dataset), run)
        return from_manifest(export_sources(parse_sources(find_dataset(dataset), found, run), run))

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
        loose = self.rows(
            """SELECT relname FROM pg_class
               WHERE relnamespace = 'raw_parts'::regnamespace AND relkind = 'r'
                 AND oid NOT IN (SELECT inhrelid FROM pg_inherits)"""
        )
        return [*loose, *self.home.glob("scratch/*"), *self.home.glob("pending/*")]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result

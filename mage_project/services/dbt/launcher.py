"""Starts dbt's process. Its imports take most of a second, so a command may start it ahead."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mage_project.utils.errors import WayhouseError


class _Process:
    """Waits for one job. It ends when its stdin closes, so it never outlives us."""

    def __init__(self) -> None:
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.process"],
            # DBT_ variables meant for the user's other projects stay out.
            env={k: v for k, v in os.environ.items() if not k.startswith(("DBT_", "POSTGRES_"))},
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            start_new_session=True,  # Ctrl-C is ours
        )


_waiting: list[_Process] = []


def start_dbt_ahead() -> None:
    _waiting.append(_Process())


def run_dbt(arguments: Sequence[str], env: Mapping[str, str], folder: Path) -> dict[str, Any]:
    """Returns the report of process.py."""
    process = _waiting.pop() if _waiting else _Process()
    job = {"arguments": arguments, "env": env, "folder": str(folder)}
    with process.errors as errors, process.popen as popen:
        assert popen.stdin and popen.stdout
        with suppress(BrokenPipeError):
            popen.stdin.write(f"{json.dumps(job)}\n".encode())
        answer = popen.stdout.read()
        if popen.wait():
            errors.seek(0)
            (folder / "stderr.log").write_bytes(errors.read())
            raise WayhouseError(f"dbt was cut short; see {folder / 'stderr.log'}.")
    return dict(json.loads(answer))

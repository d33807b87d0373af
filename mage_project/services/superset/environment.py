"""Superset's own Python environment, which it needs because its pins conflict with Mage's."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock
from uv import find_uv_bin

from mage_project.settings import PROJECT
from mage_project.utils.console import progress, say
from mage_project.utils.errors import WayhouseError

SERVER_FILES = PROJECT / "dashboards" / "server"
_CONSTRAINTS = SERVER_FILES / "constraints.txt"


def pins_digest() -> str:
    return hashlib.sha256(_CONSTRAINTS.read_bytes()).hexdigest()[:12]


def superset_python(folder: Path) -> Path:
    """Installs into `folder` on first use, and again when the pins change."""
    environment = folder / pins_digest()
    python = environment / "bin" / "python"
    with FileLock(folder / "install.lock"):
        if not python.exists():
            say(f"Installing Superset into {folder} (about 650 MB, once) ...")
            for stale in folder.glob("*/pyvenv.cfg"):
                shutil.rmtree(stale.parent)
            _install(folder / "unfinished").rename(environment)
    return python


def run_step(title: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    with progress(title, None):
        result = subprocess.run(
            command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    if result.returncode:
        output = result.stderr.strip()
        cause = output.rpartition("\n")[2] if "Traceback" in output else " ".join(output.split())
        raise WayhouseError(f"{title} failed: {cause}")


def _install(target: Path) -> Path:
    """Byte-compiled, because Superset starts several times slower without."""
    uv = (find_uv_bin(), "--quiet")
    run_step("Making an environment", *uv, "venv", "--clear", "--python", sys.executable, target)
    run_step(
        "Installing Superset",
        *(*uv, "pip", "install", "--python", target, "--compile-bytecode"),
        # By name, since uv splits the path of a constraints file at its spaces.
        *("--directory", SERVER_FILES, "-r", "requirements.txt", "-c", _CONSTRAINTS.name),
    )
    return target

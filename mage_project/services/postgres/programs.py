"""Finds PostgreSQL's server programs, or the command that installs them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from mage_project.utils.errors import WayhouseError

OLDEST_VERSION = 13
_FROM_CONDA = Path(sys.prefix) / "postgresql"
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def installed_programs() -> dict[int, Path]:
    """Their folders, by major version."""
    folders = [_FROM_CONDA / "bin", *(f for place in _USUAL_PLACES for f in Path("/").glob(place))]
    if on_path := shutil.which("initdb"):
        folders.append(Path(on_path).resolve().parent)
    versions = {_version(folder): folder for folder in folders if (folder / "initdb").exists()}
    return {version: folder for version, folder in versions.items() if version >= OLDEST_VERSION}


def install_command() -> str:
    """Root takes the system's packages, which the server's user is sure to be able to read."""
    is_root = os.geteuid() == 0
    sudo = "" if is_root else "sudo "
    conda = f"create -y -p {shlex.quote(str(_FROM_CONDA))} --override-channels -c conda-forge"
    without_root = {
        "brew": "brew install postgresql@17",
        **{tool: f"{tool} {conda} postgresql" for tool in ("micromamba", "mamba", "conda")},
    }
    of_system = {
        "apt-get": f"{sudo}apt-get update && "
        f"{sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y postgresql",
        "dnf": f"{sudo}dnf install -y postgresql-server",
        "pacman": f"{sudo}pacman -S --noconfirm postgresql",
    }
    for tool, command in (
        of_system | without_root if is_root else without_root | of_system
    ).items():
        if shutil.which(tool):
            return command
    raise WayhouseError(f"Install PostgreSQL {OLDEST_VERSION} or later, or set POSTGRES_HOST.")


def _version(folder: Path) -> int:
    answer = subprocess.run([folder / "initdb", "--version"], capture_output=True, text=True)
    match = re.search(r"\) (\d+)", answer.stdout)
    return int(match[1]) if match else 0

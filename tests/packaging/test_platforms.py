"""The pins resolve, with wheels, for the machines that users have."""

import os
import subprocess

import pytest
from uv import find_uv_bin

from tests.support import ROOT

pytestmark = pytest.mark.system
SUPERSET = ROOT / "mage_project" / "dashboards" / "server"
# newrelic installs as plain Python. The Makefile and the Dockerfile see to the other two.
BUILT_FROM_SOURCE = {
    "aarch64-apple-darwin": ["newrelic"],
    "x86_64-apple-darwin": ["newrelic"],
    "aarch64-manylinux_2_36": ["pgpq", "psutil"],
    "x86_64-manylinux_2_36": [],
}


def resolve(folder, requirements, platform, without_wheels):
    """Returns what uv objects to."""
    command = [
        *(find_uv_bin(), "pip", "compile", "--quiet", requirements, "-c", "constraints.txt"),
        *("--python-version", "3.11", "--python-platform", platform, "--only-binary", ":all:"),
        *(f"--no-binary={name}" for name in without_wheels),
    ]
    # On Apple Silicon, pyproj's wheels are for macOS 14 and later.
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0" if "aarch64" in platform else "13.0"}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    return result.stderr if result.returncode else None


@pytest.mark.parametrize("platform", BUILT_FROM_SOURCE)
def test_wayhouse(platform):
    assert resolve(ROOT, "pyproject.toml", platform, BUILT_FROM_SOURCE[platform]) is None


@pytest.mark.parametrize("platform", BUILT_FROM_SOURCE)
def test_superset(platform):
    plain_python = ["odfpy", "wtforms-json"]
    assert resolve(SUPERSET, "requirements.txt", platform, plain_python) is None

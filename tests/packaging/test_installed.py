"""The README's install command, in a clean environment, used from an empty folder."""

import os
import subprocess
import sys
import zipfile

import pytest

from mage_project.samples import tolls
from tests.mage.serving import running_ui
from tests.support import BIN, Wayhouse

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([BIN / "uv", "build", "--quiet", "--out-dir", folder], cwd=clone, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_carries_every_file_of_the_project(wheel, clone):
    packages = ("mage_project", "wayhouse")
    listing = subprocess.check_output(["git", "ls-files", *packages], cwd=clone, text=True)
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if "dist-info" not in name} == {
            *listing.split()
        }
        config = archive.read("mage_project/io_config.yaml")
    assert config == (clone / "io_config.yaml").read_bytes()


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_demo_load_and_ui_work_when_installed(origin, wheel, clone, tmp_path):
    package = wheel if origin == "wheel" else f"git+{clone.as_uri()}"
    options = ["--python", sys.executable, "--compile-bytecode", "-c", clone / "constraints.txt"]
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = [BIN / "uv", "tool", "install", "--quiet", *options, package]
    subprocess.run(install, env=os.environ | places, cwd=tmp_path, check=True)
    (packages,) = tmp_path.glob("tools/wayhouse/lib/*/site-packages")
    assert any(packages.glob("mage_ai/__pycache__/*.pyc"))
    pins = (clone / "constraints.txt").read_text()
    assert f"polars=={next(packages.glob('polars-*')).stem.partition('-')[2]}" in pins
    installed = sorted(packages.glob("mage_project/**/*"))

    (empty := tmp_path / "empty").mkdir()
    wayhouse = Wayhouse(tmp_path / "home", values={"PATH": os.defpath})
    here = {"program": tmp_path / "bin" / "wayhouse", "cwd": empty}
    first, second = (tolls.write_delivery(tmp_path, passages=n, name=f"d{n}.tgz") for n in (30, 40))
    try:
        assert "generated" in wayhouse.run("demo", **here)
        assert "30 loaded" in wayhouse.run("load", "tolls", first, "--no-build", **here)
        with running_ui(wayhouse, tmp_path / "ui", **here):
            assert "40 loaded" in wayhouse.run("trigger", "tolls", second, "--no-build", **here)
        assert wayhouse.count("raw.toll_passages") == 70
        with (wayhouse.home / "project" / "io_config.yaml").open("a") as config:
            config.write("\ncity: {POSTGRES_HOST: 127.0.0.1, POSTGRES_PORT: 9}\n")
        assert "127.0.0.1:9" in wayhouse.run("db", "start", "--profile", "city", **here)
        assert "for a checkout" in wayhouse.run("ui", "--in-place", exits=1, **here)
    finally:
        wayhouse.run("db", "stop", **here)
    assert (wayhouse.home / "project/pipelines/tolls/triggers.yaml").exists()
    assert sorted(packages.glob("mage_project/**/*")) == installed
    assert [*empty.iterdir()] == []

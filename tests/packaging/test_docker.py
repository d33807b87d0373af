"""What can be checked with no Docker engine: the files, and the image's own commands."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from dotenv import dotenv_values

from mage_project.samples import tolls
from mage_project.services.mage.api import MageApi
from mage_project.services.ports import free_port
from tests.mage.serving import running_ui
from tests.support import ROOT, setting_names

PASSWORDS = ("POSTGRES_PASSWORD", "MAGE_PASSWORD", "PGADMIN_PASSWORD")


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    for name in ("docker", "mage_project/pipelines"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("docker-compose.yml", "Dockerfile", ".env.example"):
        shutil.copy(ROOT / name, folder)
    return folder


def start(project):
    """With no docker on the PATH, so that it only prepares."""
    command = [sys.executable, "docker/start.py"]
    env = {"PATH": str(project / "docker")}
    result = subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)
    assert "Docker is not installed" in result.stderr
    return dotenv_values(project / ".env")


def compose_config(project):
    for program in (["docker-compose"], ["docker", "compose"]):
        version = [*program, "version"]
        if shutil.which(program[0]) and not subprocess.run(version, capture_output=True).returncode:
            env = {name: value for name, value in os.environ.items() if name not in setting_names()}
            command = [*program, "--profile", "dask", "config", "--format", "json"]
            return subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)
    pytest.fail("This test needs docker-compose on the PATH; conda-forge has it.")


def test_start_generates_each_password_once(project):
    settings = start(project)
    assert settings.keys() == {*PASSWORDS}
    assert len({value for value in settings.values() if len(value) == 40}) == 3
    assert (project / ".env").stat().st_mode & 0o077 == 0
    assert start(project) == settings


def test_start_keeps_what_was_set_in_notepad(project):
    (project / ".env").write_bytes(b"\xef\xbb\xbfPOSTGRES_PASSWORD=mine\r\nMAGE_PASSWORD=\r\nA=1")
    settings = start(project)
    assert (settings["POSTGRES_PASSWORD"], settings["A"]) == ("mine", "1")
    assert len(settings["MAGE_PASSWORD"]) == len(settings["PGADMIN_PASSWORD"]) == 40


@pytest.mark.system
def test_compose_has_no_default_password(project):
    shutil.copy(project / ".env.example", project / ".env")
    result = compose_config(project)
    assert result.returncode != 0
    assert "run python docker/start.py" in result.stderr


@pytest.mark.system
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pa$word", "pa$word"),
        ("$HOME$$ ${x} # a remark", "$HOME$$ ${x}"),
        ('"it\'s \\"$5\\""', 'it\'s "$5"'),
        ("'pa$word'", "pa$word"),
        ("a\\b#$c", "a\\b#$c"),
    ],
)
def test_a_dollar_sign_survives_compose(project, typed, meant):
    names = (*PASSWORDS, "SMTP_PASSWORD")
    (project / ".env").write_text("".join(f"{name}={typed}\n" for name in names))
    start(project)
    outside_docker = dotenv_values(project / ".env", interpolate=False)
    services = json.loads(compose_config(project).stdout)["services"]
    inside = [
        services["postgres"]["environment"]["POSTGRES_PASSWORD"],
        services["pgadmin"]["environment"]["PGADMIN_DEFAULT_PASSWORD"],
        *(services["mage"]["environment"][name] for name in names),
    ]
    assert {*outside_docker.values()} == {meant}
    assert {*inside} == {meant.replace("$", "$$")}  # as `config` writes a literal one


@pytest.mark.system
def test_compose_is_valid_and_private(project):
    passwords = start(project)
    result = compose_config(project)
    assert result.returncode == 0, result.stderr
    config = json.loads(result.stdout)
    services = config["services"]
    assert {port["host_ip"] for s in services.values() for port in s.get("ports", ())} == {
        "127.0.0.1"
    }
    assert not any("ports" in services[name] for name in ("dask-scheduler", "dask-worker"))
    for name in ("dask-scheduler", "dask-worker"):
        assert services[name]["command"][-2:] == ["--dashboard-address", "127.0.0.1:0"]
    for name, service in services.items():
        assert service["healthcheck"]["test"], name
        assert "build" in service or re.search(r":\d+\.\d+", service["image"]), name
        for volume in service.get("volumes", ()):
            is_named = volume["source"] in config["volumes"]
            assert is_named or (volume["read_only"] and os.path.lexists(volume["source"])), name
    postgres, mage = (services[name]["environment"] for name in ("postgres", "mage"))
    assert postgres["POSTGRES_PASSWORD"] == mage["POSTGRES_PASSWORD"] == passwords[PASSWORDS[0]]
    server = json.loads((project / "docker/pgadmin-servers.json").read_text())["Servers"]["1"]
    registered = (server["Host"], server["MaintenanceDB"], server["Username"])
    assert registered == (mage["POSTGRES_HOST"], postgres["POSTGRES_DB"], postgres["POSTGRES_USER"])


@pytest.mark.system
def test_the_images_commands_install_and_start_it(clone, project, wayhouse, tmp_path):
    """From a checkout as Git on Windows makes it, with the image's paths moved into tmp_path."""
    (clone / "mage_project/io_config.yaml").unlink()
    (clone / "mage_project/io_config.yaml").write_text("../io_config.yaml")
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "").replace("/opt/", f"{tmp_path}/")
    steps = re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE)
    assert re.fullmatch(r"python:3\.11\.\d+-[\w-]+ AS base", steps[0][1])
    assert dict(steps)["USER"] != "root"
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)

    (workdir := tmp_path / "workdir").mkdir()
    copies = [line for word, line in steps if word == "COPY" and not line.startswith("--from")]
    for *sources, target in map(str.split, copies):
        assert {*sources} <= {*allowed}
        subprocess.run(["cp", "-R", *(clone / s for s in sources), target], cwd=workdir, check=True)
    install = dict(steps)["RUN"].replace("python -m", f"{shlex.quote(sys.executable)} -m")
    subprocess.run(
        install.replace(" --no-cache ", " --quiet "), shell=True, cwd=workdir, check=True
    )
    shutil.rmtree(workdir)

    passwords, port = start(project), str(free_port())
    mage = json.loads(compose_config(project).stdout)["services"]["mage"]
    wayhouse.values = {"MAGE_PASSWORD": mage["environment"]["MAGE_PASSWORD"], "PATH": os.defpath}
    # On loopback, since outside a container every interface would be this machine's.
    command = json.loads(dict(steps)["CMD"].replace("6789", port).replace("0.0.0.0", "127.0.0.1"))
    programs = tmp_path / "wayhouse" / "bin"
    here = {"program": programs / command[0], "cwd": tmp_path}
    with running_ui(wayhouse, tmp_path / "ui", command=command[1:], **here) as ui:
        _, python, *check = (part.replace("6789", port) for part in mage["healthcheck"]["test"])
        subprocess.run([programs / python, *check], check=True)
        assert passwords["MAGE_PASSWORD"] not in ui.output.read_text()
        MageApi(ui.url, passwords["MAGE_PASSWORD"])
        file = tolls.write_delivery(tmp_path, passages=30)
        assert "30 loaded" in wayhouse.run("trigger", "tolls", file, "--no-build", **here)

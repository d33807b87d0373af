"""The commands that the tutorial and the page on the user's project teach give what they show."""

import re
import shlex
import subprocess

import pytest

from mage_project.samples import tolls
from mage_project.services.ports import free_port
from tests.support import BIN, ROOT, wait_until

CODE = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)


def follow(page, wayhouse, folder):
    """Writes each file that the page gives into the project, and runs each of its commands.

    Returns the commands that would not end by themselves.
    """
    env, servers = wayhouse.env | {"PATH": f"{BIN}:{wayhouse.env['PATH']}"}, []
    for sentence, language, code in CODE.findall((ROOT / "docs" / page).read_text("utf-8")):
        if language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
                if command == "wayhouse dashboards":
                    servers.append(command)
                    continue
                run = subprocess.run(
                    command, shell=True, env=env, cwd=folder, text=True, capture_output=True
                )
                assert run.returncode == 0, run.stderr
                expected = ".*".join(map(re.escape, re.split(r"\n?\.\.\.\n?", shown)))
                assert re.match(expected, run.stdout, re.DOTALL), run.stdout
        elif file := re.search(r"`(\w+/[\w/]+\.(py|sql))`", sentence):
            (wayhouse.home / "project" / file[1]).write_text(code)
    return servers


@pytest.mark.system
def test_the_tutorial(wayhouse, server, publisher, real_data, tmp_path):
    with server.session() as cursor:  # as on the private server
        cursor.execute(f"ALTER ROLE {wayhouse.database.user} CREATEROLE")
    publisher.publish("trip-data", real_data / "taxi/green_tripdata_2024-01.parquet")
    publisher.publish("misc", real_data / "taxi/taxi_zones.zip")
    lookup = real_data / "taxi/taxi_zone_lookup_new.csv"
    publisher.files["/misc/taxi_zone_lookup.csv"] = lookup.read_bytes()
    wayhouse.values |= publisher.settings
    (last,) = follow("tutorial.md", wayhouse, tmp_path)

    with (log := tmp_path / "dashboards.txt").open("w") as output:
        arguments = (*shlex.split(last)[1:], "--port", free_port())
        superset = wayhouse.start(*arguments, stdout=output, stderr=output)
    try:
        wait_until(lambda: "Password" in log.read_text() or superset.poll() is not None, 900)
        assert "The dashboards are at" in log.read_text()
    finally:
        superset.terminate()
        superset.wait(120)


def test_a_dataset_and_a_model_are_added_and_outlast_a_refresh(wayhouse, tmp_path):
    (tmp_path / "counts.csv").write_text("Hour;Bikes\n31.05.2024 08:00;12\n31.05.2024 09:00;many\n")
    wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=30))
    follow("project.md", wayhouse, tmp_path)
    assert wayhouse.value("SELECT bikes FROM raw.bike_counts") == 12
    assert wayhouse.value("SELECT sum(passages) FROM marts.axles") == 30

    dataset = wayhouse.home / "project/datasets/bikes.py"
    dataset.write_text(dataset.read_text().replace('passed."),', 'passed."), Column("x", "text"),'))
    assert "1 replaced" in wayhouse.run("reload", "--no-build")
    assert wayhouse.rows("SELECT bikes, x FROM raw.bike_counts") == [(12, None)]
    dataset.write_text("import nothing_of_that_name")
    assert "bikes.py failed at line 1" in wayhouse.run("load", "bikes", "a.csv", exits=1)

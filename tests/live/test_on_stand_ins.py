"""`make test-live` itself, with every publisher's address pointed at the stand-in."""

import os
import subprocess
import zipfile

import pytest

from mage_project.samples import pneuma, taxi, tolls, zones
from tests.support import ROOT

pytestmark = pytest.mark.system


def test_it_passes_on_what_the_publishers_have_and_names_one_that_has_moved(publisher, tmp_path):
    publisher.publish("trip-data", taxi.write_month(tmp_path, "green", "2024-01", trips=56_551))
    mirrored = taxi.write_month(tmp_path, "green", "2020-10", trips=95_120, suffix=".csv.gz")
    publisher.publish("mirror/green", mirrored)
    publisher.publish("misc", zones.write_lookup(tmp_path))
    delivery = publisher.publish("labs", tolls.write_delivery(tmp_path, passages=10_000))
    recording = pneuma.write_recording(tmp_path, vehicles=20)
    with zipfile.ZipFile(tmp_path / "pNEUMA_dataset.zip", "w") as archive:
        archive.write(recording, f"pNEUMA_dataset/{recording.name}")
    publisher.publish("records", tmp_path / "pNEUMA_dataset.zip")

    def make(options=""):
        pytests = {"PYTEST_ADDOPTS": f"--basetemp={tmp_path / 'live'} {options}"}
        command = ["make", "--assume-old=setup", "test-live"]
        env = os.environ | publisher.settings | pytests
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    assert "6 passed" in (result := make()).stdout, result.stdout
    del publisher.files[delivery]
    result = make("-k tolls")
    assert result.returncode != 0
    assert "the server answered 403" in result.stdout

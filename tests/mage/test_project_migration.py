"""A project that the first release made is migrated once."""

import json

import pytest
import yaml

from mage_project.services.mage.project import _marks, refresh_copy
from mage_project.services.mage.project_migration import BACKUP
from mage_project.settings import PROJECT

OLD_BLOCK = "from mage_project.steps.run import Run\n"
CHAIN = ["find_taxi", "parse_taxi", "export_to_postgres", "export_to_gcs", "build_marts"]
FOLDERS = ["data_loaders", "transformers", *["data_exporters"] * 3]


def pipeline(name, variables, side_block=None):
    blocks = [
        {"uuid": block, "name": block, "type": folder[:-1], "language": "python"}
        | {"upstream_blocks": CHAIN[:n][-1:], "downstream_blocks": CHAIN[n + 1 :][:1]}
        for n, (block, folder) in enumerate(zip(CHAIN, FOLDERS, strict=True))
    ]
    if side_block:
        blocks[2]["downstream_blocks"].append(side_block)
        side = {"uuid": side_block, "name": side_block, "downstream_blocks": []}
        blocks.append(blocks[3] | side)
    fields = {"uuid": name, "name": name, "type": "python", "variables": variables}
    return yaml.safe_dump(fields | {"blocks": blocks})


@pytest.fixture
def old_project(wayhouse):
    project = wayhouse.home / "project"

    def write(files):
        for name, text in files.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(text)

    shipped = {
        f"{folder}/{block}.py": OLD_BLOCK for block, folder in zip(CHAIN, FOLDERS, strict=True)
    }
    shipped["pipelines/taxi/metadata.yaml"] = pipeline("taxi", {"months": ""})
    shipped["pipelines/taxi/triggers.yaml"] = (PROJECT / "pipelines/taxi/triggers.yaml").read_text()
    write(shipped)
    write({".shipped.json": json.dumps({name: _marks(project / name, None) for name in shipped})})
    write(
        {
            "transformers/parse_taxi.py": f"{OLD_BLOCK}my_edit = 1\n",
            "data_exporters/tell.py": "@data_exporter\ndef tell(manifest):\n    pass\n",
            "pipelines/taxi/metadata.yaml": pipeline("taxi", {"months": "2024-03"}, "tell"),
            "pipelines/taxi/triggers.yaml": "triggers: [{name: mine}]\n",
            "pipelines/nightly/metadata.yaml": pipeline("nightly", {"service": "green"}),
        }
    )
    return project


def test_variables_triggers_and_pipelines_stay_and_edited_blocks_are_named(
    old_project, wayhouse, capsys
):
    refresh_copy(wayhouse.settings)
    backup, said = wayhouse.home / BACKUP, capsys.readouterr().out
    assert [line.strip() for line in said.splitlines() if line.startswith("  ")] == [
        str(backup / "data_exporters/tell.py"),
        str(backup / "transformers/parse_taxi.py"),
    ]
    assert "my_edit" in (backup / "transformers/parse_taxi.py").read_text()
    assert (
        old_project / "pipelines/taxi/triggers.yaml"
    ).read_text() == "triggers: [{name: mine}]\n"
    taxi = yaml.safe_load((old_project / "pipelines/taxi/metadata.yaml").read_text())
    assert taxi["variables"] == {"months": "2024-03"}
    assert not list(old_project.rglob("*.new"))
    refresh_copy(wayhouse.settings)
    assert capsys.readouterr().out == ""


@pytest.mark.usefixtures("old_project")
@pytest.mark.parametrize("name", ["taxi", "nightly"])
def test_a_migrated_pipeline_runs_with_its_transformer(name, wayhouse, tmp_path):
    (file := tmp_path / "yellow_tripdata_2009-01.csv").write_text(
        "vendor_name,Trip_Pickup_DateTime\nVTS,2009-01-04 02:52:00\n"
    )
    wayhouse.load(name, file)
    assert wayhouse.rows("SELECT vendor_id, pipeline FROM raw.yellow_trips, meta.sources") == [
        (2, name)
    ]

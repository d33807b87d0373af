"""The pipelines' files, and the pipelines under plain `mage run`."""

import json
from datetime import datetime

import pytest
import yaml
from filelock import FileLock

from mage_project.samples import tolls
from mage_project.settings import PROJECT, pipeline_names
from mage_project.sources.run import Run


@pytest.mark.parametrize("name", pipeline_names())
def test_a_pipeline_documents_its_variables_and_has_a_trigger_with_no_token(name):
    pipeline = yaml.safe_load((PROJECT / "pipelines" / name / "metadata.yaml").read_text())
    about = (PROJECT / "markdowns" / f"{pipeline['blocks'][0]['uuid']}.md").read_text()
    assert pipeline["description"]
    assert [variable for variable in pipeline["variables"] if f"- `{variable}`" not in about] == []
    triggers = yaml.safe_load((PROJECT / "pipelines" / name / "triggers.yaml").read_text())
    assert triggers["triggers"][0]["schedule_type"] == "api"
    assert all(t["settings"]["timeout"] and "token" not in t for t in triggers["triggers"])


@pytest.mark.parametrize(
    ("days", "months"), [(None, 1), (1, 1), (28, 1), (31, 1), (90, 3), (366, 12)]
)
def test_a_backfills_run_takes_the_months_of_its_interval(days, months):
    run = Run.of(
        {
            "trigger_name": "Backfill 2023",
            "execution_date": datetime(2023, 11, 1),
            "interval_seconds": days and days * 24 * 3600,
            "months": "2020-01",
        }
    )
    assert (str(run.options.months[0]), len(run.options.months)) == ("2023-11-01", months)


def mage_run(pipeline, **variables):
    given = json.dumps({"build": False, **variables})
    return "run", "mage_project", pipeline, "--test", "--runtime-vars", given


def test_two_plain_runs_at_once_take_turns(wayhouse, tmp_path):
    files = {n: tolls.write_delivery(tmp_path, passages=n, name=f"d{n}.tgz") for n in (101, 202)}
    with FileLock(wayhouse.home / "mage/mage_project/tolls.lock"):
        runs = {
            passages: wayhouse.start(*mage_run("tolls", sources=str(file)), program="mage")
            for passages, file in files.items()
        }
        for process in runs.values():
            assert any("Waiting for another run" in line for line in process.stdout)
    for passages, process in runs.items():
        output = process.stdout.read()
        assert process.wait() == 0, process.stderr.read()
        assert f"Sources: 1 loaded. Rows: {passages} loaded" in output
    assert wayhouse.count("raw.toll_passages") == 303


def test_a_plain_run_with_nothing_to_load_succeeds(wayhouse):
    assert "0 files" in wayhouse.run(*mage_run("pneuma", inbox=True), program="mage")


def test_table_with_no_variables_explains_itself_and_stores_nothing(wayhouse):
    output = wayhouse.run(*mage_run("table"), program="mage")
    assert "Set `sources`" in output
    assert wayhouse.count("meta.sources") == 0
    assert wayhouse.leftovers() == []

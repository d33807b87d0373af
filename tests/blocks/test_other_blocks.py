"""Mage's own exporter templates, SQL blocks and dbt blocks, in a Wayhouse pipeline."""

from pathlib import Path

import mage_ai
import pytest

from mage_project.samples import tolls
from mage_project.services.mage.project import refresh_copy
from mage_project.utils.errors import WayhouseError
from tests.blocks.editing import MINUTES, add_block, transformer

TEMPLATES = Path(mage_ai.__file__).parent / "data_preparation" / "templates"
POSTGRES = {"data_provider": "postgres", "data_provider_profile": "default", "use_raw_sql": True}


def add_template(wayhouse, after, branch):
    code = (TEMPLATES / "data_exporters" / "postgres.py").read_text()
    code = code.replace("your_schema_name", "public").replace("your_table_name", "mine")
    add_block(wayhouse, "taxi", "template", code, after, "data_exporter", branch)


@pytest.mark.parametrize(
    ("after", "branch"),
    [("transform_taxi", True), ("transform_taxi", False), ("export_to_postgres", True)],
)
def test_the_postgres_template_gets_all_rows_of_all_sources(after, branch, wayhouse, months):
    wayhouse.load("taxi", months[0])
    add_template(wayhouse, after, branch)
    wayhouse.run("load", "taxi", *months, "--no-build")
    sums = "SELECT count(*), count(DISTINCT source_id), sum(passenger_count)::int FROM {}"
    assert wayhouse.rows(sums.format("public.mine")) == wayhouse.rows(
        sums.format("raw.green_trips")
    )
    assert wayhouse.count("public.mine") == 2700
    assert wayhouse.leftovers() == []


def test_a_sql_block_gets_all_transformed_rows(wayhouse, months):
    add_block(wayhouse, "taxi", "minutes", MINUTES, "transform_taxi")
    query = "CREATE TABLE public.sums AS SELECT count(*) AS n, count(minutes) AS m FROM {{ df_1 }}"
    add_block(
        wayhouse,
        "taxi",
        "sums",
        query,
        "minutes",
        "data_exporter",
        True,
        language="sql",
        configuration=POSTGRES,
    )
    wayhouse.run("load", "taxi", *months, "--no-build")
    stored = wayhouse.count("raw.green_trips")
    assert wayhouse.rows("TABLE public.sums") == [(stored, stored)]
    assert 2000 < stored < 2700


def test_a_side_branch_may_return_anything_and_changes_no_stored_row(wayhouse, months, capsys):
    wayhouse.load("taxi", *months)
    add_block(
        wayhouse,
        "taxi",
        "size",
        transformer("return {'trips': len(data)}"),
        "transform_taxi",
        branch=True,
    )
    show = "@data_exporter\ndef show(sizes):\n    print('Sizes:', sizes)"
    add_block(wayhouse, "taxi", "show", show, "size", "data_exporter", branch=True)
    assert [entry.status for entry in wayhouse.load("taxi", *months)] == ["unchanged"] * 2
    assert "Sizes: [{'trips': 1500}, {'trips': 1200}]" in capsys.readouterr().out


def test_a_failing_exporter_is_one_sentence(wayhouse, months):
    code = "@data_exporter\ndef send(rows):\n    raise ValueError('no')"
    add_block(wayhouse, "taxi", "send", code, "export_to_postgres", "data_exporter", branch=True)
    with pytest.raises(WayhouseError, match=r"The block send failed at line 3 \(ValueError: no\)"):
        wayhouse.load("taxi", months[0])


def test_a_dbt_block_runs_a_model_with_no_profile_written_by_hand(wayhouse, tmp_path):
    project = refresh_copy(wayhouse.settings)
    (project / "dbt/models/vans.sql").write_text(
        "{{ config(materialized='table') }} select count(*) as vans, "
        "{{ var('toll_heavy_axles') }} as axles from {{ source('raw', 'toll_passages') }}"
    )
    settings = {"file_path": "dbt/models/vans.sql", "dbt_profile_target": "warehouse"}
    add_block(
        wayhouse,
        "tolls",
        "dbt/models/vans",
        None,
        "export_to_postgres",
        "dbt",
        True,
        language="sql",
        configuration=settings,
    )
    wayhouse.values["MART_VARIABLES"] = "toll_heavy_axles=5"
    wayhouse.run("load", "tolls", tolls.write_delivery(tmp_path, passages=30), "--no-build")
    assert wayhouse.rows("TABLE marts.vans") == [(30, 5)]
    written = (path for path in wayhouse.home.rglob("*") if path.is_file())
    assert [path for path in written if b"p@ss" in path.read_bytes()] == []

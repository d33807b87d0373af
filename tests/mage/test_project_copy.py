import shutil

import pytest

from mage_project.services.mage.project import project_folder, refresh_copy
from mage_project.settings import PROJECT, Settings, load_settings, pipeline_names

BLOCK, OTHER_BLOCK = "transformers/parse_tolls.py", "transformers/parse_air.py"


@pytest.fixture
def settings(tmp_path):
    return Settings("default", tmp_path / "home", {})


@pytest.fixture
def upgrade(tmp_path):
    return shutil.copytree(PROJECT, tmp_path / "upgrade", ignore=shutil.ignore_patterns("dbt"))


def test_the_package_is_used_until_there_is_a_copy(settings):
    assert project_folder(settings) == PROJECT
    copy = refresh_copy(settings)
    assert project_folder(settings) == copy
    assert pipeline_names(copy) == pipeline_names()


def test_an_upgrade_refreshes_all_but_what_the_user_edited_or_added(settings, upgrade, capsys):
    copy = refresh_copy(settings)
    for name in (BLOCK, "transformers/mine.py", "transformers/new.py", "charts/pneuma_speeds.py"):
        (copy / name).write_text("mine")
    for name in (BLOCK, OTHER_BLOCK, "transformers/new.py", "transformers/newer.py"):
        (upgrade / name).write_text("upgraded")
    for name in ("charts/pneuma_speeds.py", "charts/air_by_hour.py"):
        (upgrade / name).unlink()

    for _ in range(2):
        refresh_copy(settings, upgrade)

    for name in (BLOCK, "transformers/mine.py", "transformers/new.py", "charts/pneuma_speeds.py"):
        assert (copy / name).read_text() == "mine"
    for name in (f"{BLOCK}.new", OTHER_BLOCK, "transformers/newer.py"):
        assert (copy / name).read_text() == "upgraded"
    assert not (copy / "charts/air_by_hour.py").exists()
    assert capsys.readouterr().out.count(f"Kept your {copy / BLOCK}") == 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("metadata.yaml", "build: true", "build: false"),
        ("metadata.yaml", "all_triggers: 2", "all_triggers: 1"),
        ("metadata.yaml", "[export_to_gcs]\n", "[export_to_gcs]\n  retry_config: {retries: 0}\n"),
        ("metadata.yaml", "uuid: taxi\n", "uuid: [taxi\n"),
        ("triggers.yaml", "status: inactive", "status: active"),
    ],
)
def test_a_changed_setting_is_an_edit(settings, upgrade, file, old, new):
    copy, shipped = (
        folder / "pipelines/taxi" / file for folder in (refresh_copy(settings), upgrade)
    )
    copy.write_text(edited := copy.read_text().replace(old, new))
    shipped.write_text(shipped.read_text() + "tags: [newer]\n")
    refresh_copy(settings, upgrade)
    assert copy.read_text() == edited


def test_deleting_a_file_brings_the_shipped_one_back(settings):
    (refresh_copy(settings) / BLOCK).unlink()
    assert (refresh_copy(settings) / BLOCK).read_text() == (PROJECT / BLOCK).read_text()


def test_sql_blocks_read_the_checkouts_settings(settings):
    assert (refresh_copy(settings) / "io_config.yaml").samefile(PROJECT.parent / "io_config.yaml")


def test_the_login_for_sql_blocks_is_no_setting(monkeypatch):
    monkeypatch.setenv("WAYHOUSE_SQL_POSTGRES_HOST", "127.0.0.1")
    assert load_settings().own_database is None

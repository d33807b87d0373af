"""A source's version includes the code that made it."""

import shutil

import pytest

from mage_project.samples import air
from mage_project.services.mage.project import refresh_copy
from mage_project.sources.code.pipeline import PipelineCode
from tests.blocks.editing import MINUTES, add_block, transformer, write_block


def statuses(entries):
    return [entry.status for entry in entries]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_an_edit_shows_in_status_and_reload_reads_all_again(wayhouse, months):
    wayhouse.load("taxi", *months)
    order = "SELECT name, source_id, arrived_at FROM meta.sources ORDER BY 1"
    before = wayhouse.rows(order)
    assert "out of date" not in wayhouse.run("status")

    add_block(wayhouse, "taxi", "minutes", MINUTES, "transform_taxi")
    assert "2 sources out of date" in wayhouse.run("status")
    assert statuses(wayhouse.load("taxi", months[1])) == ["replaced"]
    assert wayhouse.count("meta.sources JOIN meta.pipelines USING (pipeline, dataset, code)") == 1
    assert "Sources: 1 replaced" in wayhouse.run("reload", "--no-build")
    assert wayhouse.count("raw.green_trips WHERE minutes IS NULL OR passenger_count = 0") == 0
    assert wayhouse.rows(order) == before
    assert "No source is out of date" in wayhouse.run("reload", "--no-build")


def test_reload_says_plainly_that_a_file_is_gone_and_reads_the_others(wayhouse, months):
    wayhouse.load("taxi", *months)
    write_block(wayhouse, "transform_taxi", transformer("return data[:10]"))
    months[0].unlink()
    assert "out of date, its file is gone" in wayhouse.run("status")
    output = wayhouse.run("reload", "--no-build", exits=1)
    assert f"{months[0]} is no longer there, so the stored rows stay" in output
    assert wayhouse.count("raw.green_trips") == 1500 + 10


def test_reload_keeps_each_sources_options(wayhouse, tmp_path):
    for station in (4, 8):
        file = air.write_csv(tmp_path, station=station).rename(tmp_path / f"export{station}.csv")
        wayhouse.load("air", file, station=station)
    (tmp_path / "counts.csv").write_text("place,bikes\nbridge,4\n")
    for table in ("one", "two"):
        wayhouse.load("table", tmp_path / "counts.csv", table=table)
    contents = "SELECT station_id, count(*) FROM raw.air_readings GROUP BY 1 ORDER BY 1"
    before = wayhouse.rows(contents)
    assert wayhouse.run("reload", "air", "table", "--no-build").count("Sources: 2 replaced") == 2
    assert (wayhouse.rows(contents), wayhouse.count("raw.one, raw.two")) == (before, 1)


def test_reload_takes_a_download_from_the_cache_or_the_publisher(wayhouse, publisher, months):
    publisher.publish("trip-data", months[0])
    wayhouse.values |= publisher.settings
    wayhouse.load("taxi", service="green", months="2024-01")
    assert statuses(wayhouse.load("taxi", reload=[months[0].stem])) == ["replaced"]
    shutil.rmtree(wayhouse.home / "downloads")
    assert statuses(wayhouse.load("taxi", reload=[months[0].stem])) == ["replaced"]


@pytest.mark.parametrize(
    ("file", "old", "new", "is_a_change"),
    [
        ("transformers/transform_taxi.py", "# Before 2015", "# Long ago,\n\n# before 2015", False),
        ("transformers/transform_taxi.py", "Gets all trips", "Takes all trips", False),
        (
            "transformers/transform_taxi.py",
            '{"CMT": 1, "VTS": 2}',
            "{'CMT': 1,\n 'VTS': 2,}",
            False,
        ),
        ("transformers/transform_taxi.py", "A trip has no pickup", "No pickup", False),
        ("transformers/transform_tolls.py", "to_uppercase", "to_lowercase", False),
        ("pipelines/taxi/metadata.yaml", "force: false", "force: true", False),
        ("transformers/transform_taxi.py", '"VTS": 2', '"VTS": 3', True),
        ("utils/limits.py", "LONGEST = 5", "LONGEST = 6", True),
    ],
)
def test_only_an_edit_that_can_change_rows_is_a_new_version(file, old, new, is_a_change, wayhouse):
    add_block(wayhouse, "taxi", "short", "from project.utils.limits import LONGEST", "parse_taxi")
    project = refresh_copy(wayhouse.settings)
    (project / "utils").mkdir()
    (project / "utils/limits.py").write_text("LONGEST = 5")
    before = PipelineCode(wayhouse.home, project, "taxi").checksum("taxi")
    edit(project / file, old, new)
    assert (PipelineCode(wayhouse.home, project, "taxi").checksum("taxi") != before) == is_a_change


def test_a_changed_reader_reaches_stored_data(wayhouse, own_copy, months):
    wayhouse.load("taxi", months[0])
    assert "out of date" not in wayhouse.run("status")
    with (own_copy / "mage_project/utils/readers/tabular.py").open("a") as reader:
        reader.write("CHANGED = True\n")
    assert "1 source out of date" in wayhouse.run("status")


def test_a_variable_that_a_block_uses_is_part_of_the_version_and_is_not_stored(wayhouse, months):
    write_block(wayhouse, "transform_taxi", transformer("return data[: len(kwargs['word'])]"))
    loads = [{"word": "secret"}, {"word": "secret", "unused": 1}, {"word": "another secret"}]
    outcomes = [wayhouse.load("taxi", months[0], **variables)[0] for variables in loads]
    assert statuses(outcomes) == ["loaded", "unchanged", "replaced"]
    assert wayhouse.count("raw.green_trips") == 14
    assert "secret" not in str(wayhouse.rows("TABLE meta.sources"))

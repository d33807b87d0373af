"""A user's table that is kept up to date from daily files."""

import pytest

from mage_project.samples.taxi import write_month
from mage_project.sources.run import Run
from mage_project.sources.stored.health import differences
from mage_project.sources.upkeep.restore import restore_sources
from mage_project.storage.postgres import ledger
from mage_project.utils.errors import WayhouseError


@pytest.fixture
def load(wayhouse, tmp_path):
    def load_files(texts, **options):
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        entries = wayhouse.load(
            "table", *(tmp_path / name for name in texts), table="works", **options
        )
        return [entry.status for entry in entries]

    return load_files


def test_the_mart_has_the_latest_row_of_each_key(load, wayhouse, new_database):
    latest = "SELECT id, lanes FROM marts.works ORDER BY 1, 2"
    load({"today.csv": "id,lanes\n1,1\n2,5\n2,2\n,7\n,8\n"}, key="ID")
    assert wayhouse.rows(latest) == [(1, 1), (2, 2), (None, 7), (None, 8)]
    assert load({"today.csv": "id,lanes,note\n1,1.5,new\n3,3,\n"}) == ["loaded"]
    expected = [(1, 1.5), (2, 2), (3, 3), (None, 7), (None, 8)]
    assert (wayhouse.rows(latest), wayhouse.count("raw.works")) == (expected, 7)
    assert load({"today.csv": "id,lanes,note\n1,1.5,new\n3,3,\n"}) == ["unchanged"]

    wayhouse.database = new_database()
    restore_sources(Run(wayhouse.settings))
    assert wayhouse.rows(latest) == expected
    assert "--yes" in wayhouse.run("unload", "--table=works", exits=1)
    wayhouse.run("unload", "--table=works", "--yes")
    assert wayhouse.rows("SELECT to_regclass('raw.works'), to_regclass('marts.works')") == [
        (None, None)
    ]


def test_a_key_must_be_a_column_and_its_view_must_not_be_anothers(load, wayhouse, tmp_path):
    assert load({"a.csv": "id,lanes\n1,1\n"}, key="number") == ["refused"]
    wayhouse.rows("CREATE SCHEMA marts; CREATE VIEW marts.works AS SELECT 'mine' AS whose")
    assert load({"a.csv": "id,lanes\n1,1\n"}, key="id") == ["refused"]
    assert wayhouse.rows("TABLE marts.works") == [("mine",)]
    with pytest.raises(WayhouseError, match="There is a mart called taxi_daily"):
        wayhouse.load("table", tmp_path / "a.csv", table="taxi_daily", key="id")


@pytest.mark.usefixtures("either_way")
def test_replace_table_takes_all_files_or_none_and_keeps_views(load, wayhouse, monkeypatch):
    first = {"a.csv": "id,old\n" + "1,x\n" * 11, "b.csv": "id,old\n2,y\n"}
    load(first)
    wayhouse.rows("CREATE VIEW public.ids AS SELECT DISTINCT id FROM raw.works ORDER BY 1")
    files = {"b.csv": "id,old\n2,y\n", "c.csv": "id,new\n3,2024-01-01\n"}

    assert load(files | {"empty.csv": ""}, replace_table=True) == ["skipped", "skipped", "refused"]
    with monkeypatch.context() as patch, pytest.raises(WayhouseError, match="division by zero"):
        add = ledger.add
        patch.setattr(
            ledger, "add", lambda c, s: c.execute("SELECT 1 / 0") if "c-" in s.name else add(c, s)
        )
        load(files, replace_table=True)
    assert wayhouse.rows("TABLE public.ids") == [(1,), (2,)]

    assert load(files, replace_table=True) == ["loaded"] * 2
    assert wayhouse.rows("TABLE public.ids") == wayhouse.lake_rows("works", "id") == [(2,), (3,)]
    load({"d.csv": "id,new\n4,7\n"}, replace_table=True)
    assert wayhouse.rows("SELECT to_jsonb(w) - 'source_id' - '_part' FROM raw.works w") == [
        ({"id": 4, "new": 7},)
    ]
    with pytest.raises(WayhouseError, match=r"stays as it was: .* view ids"):
        load({"e.csv": "id,new\nx1,7\n"}, replace_table=True)
    assert (differences(Run(wayhouse.settings)), wayhouse.leftovers()) == ((1, []), [])


def test_a_dry_run_shows_what_would_happen_and_stores_nothing(load, wayhouse, tmp_path):
    load({"a.csv": "id,day\n1,2024-01-01\n2,2024-01-02\n"})
    (tmp_path / "a.csv").write_text("id,day\n1,2024-01-01\n2,2024-01-02\n3,2024-01-03\n")
    (tmp_path / "b.csv").write_text("id,day,fee\n4,2024-01-04,1.5\n5,soon,2\n")
    (tmp_path / "c.csv").touch()
    before = wayhouse.rows("TABLE meta.sources")

    output = wayhouse.run(
        "load", "table", tmp_path / "?.csv", "--table=works", "--dry-run", exits=1
    )

    for words in (
        "fee  double precision",
        "line 3: day 'soon'",
        "would be replaced  a-",
        "would be loaded    b-",
        "c.csv was refused",
    ):
        assert words in output
    assert (wayhouse.rows("TABLE meta.sources"), wayhouse.count("meta.refusals")) == (before, 0)
    assert (wayhouse.lake_rows("works"), wayhouse.leftovers()) == ([(2,)], [])
    assert wayhouse.rows("TABLE raw.works")[0][3:] == ()


def test_status_opens_with_a_summary_and_takes_a_filter(load, wayhouse, tmp_path):
    load({"a.csv": "id,lanes\n1,1\n"})
    wayhouse.load(
        "taxi", *(write_month(tmp_path, "green", f"2024-0{n}", trips=3000) for n in (1, 4))
    )
    lines = [" ".join(line.split()) for line in wayhouse.run("status", "taxi").splitlines()]
    assert lines[2].startswith("taxi 2 6,000 0 0 2024-01-01 to 2024-04-30 0.")
    assert lines[4:6] == [
        "green_tripdata lacks 2024-02, 2024-03.",
        "The marts of taxi are stale; `wayhouse build` builds them.",
    ]
    assert not any(line.startswith("table ") for line in lines)
    assert "2 sources" in wayhouse.run("unload", "green_*", "--no-build", exits=1)
    wayhouse.run("unload", "--dataset=taxi", "--yes", "--no-build")
    assert wayhouse.count("meta.sources") == 1

import csv
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from mage_project.datasets.tolls import join
from mage_project.samples.tolls import delivery_files, write_delivery
from mage_project.utils.errors import Refused
from mage_project.utils.readers import lines, merging
from tests.parsing import parse

VEHICLES, PLAZAS, PAYMENTS = NAMES = "vehicle-data.csv", "tollplaza-data.tsv", "payment-data.txt"


def lines_of(passages=30):
    return {name: text.decode().splitlines() for name, text in delivery_files(passages, 0).items()}


def deliver(folder, files):
    for name in NAMES:
        (folder / name).write_text("\n".join(files[name]) + "\n")
    return parse("tolls", folder)


@pytest.fixture
def clean(tmp_path_factory):
    return deliver(tmp_path_factory.mktemp("clean"), lines_of()).rows


@given(missing=st.integers(0, 29), names=st.permutations(NAMES), seed=st.integers())
def test_no_passage_takes_anothers_fields(clean, tmp_path, missing, names, seed):
    files = lines_of()
    del files[names[0]][missing]
    files[names[1]].reverse()
    random.Random(seed).shuffle(files[names[2]])

    parsed = deliver(tmp_path, files)

    assert_frame_equal(parsed.rows, clean.filter(clean["row_id"] != missing + 1))
    ((_, reason, _),) = parsed.rejects
    assert f"row id {missing + 1} has no partner in {names[0]}" in reason


def test_a_large_delivery_is_joined_piece_by_piece(tmp_path, monkeypatch):
    files = lines_of(40_000)
    whole = deliver(tmp_path, files).rows
    monkeypatch.setattr(merging, "ROWS_AT_ONCE", 3000)
    monkeypatch.setattr(lines, "CHUNK_LINES", 1000)
    random.Random(0).shuffle(files[PLAZAS])
    assert whole.height == 40_000
    assert_frame_equal(deliver(tmp_path, files).rows, whole)


def test_a_line_that_turns_up_late_is_joined_and_nothing_is_stored_twice(wayhouse, tmp_path):
    files = lines_of(160_000)
    files[PLAZAS].append(files[PLAZAS].pop(0))
    files[VEHICLES].append(files[VEHICLES][1][:-5] + "OTHER")
    (tmp_path / "in").mkdir()
    for name in NAMES:
        (tmp_path / "in" / name).write_text("\n".join(files[name]))

    (entry,) = wayhouse.load("tolls", tmp_path / "in")

    assert (entry.rows_read, entry.rows_loaded, entry.rows_rejected) == (160_001, 159_999, 2)
    counts = "count(*), count(DISTINCT row_id), min(row_id)"
    assert wayhouse.rows(f"SELECT {counts} FROM raw.toll_passages") == [(159_999, 159_999, 1)]
    assert wayhouse.lake_rows("toll_passages", counts) == [(159_999, 159_999, 1)]
    consolidated = wayhouse.home / "staging" / entry.name / "transformed_data.csv"
    assert len(consolidated.read_text().splitlines()) == 1 + 159_999


def test_swapped_halves_are_not_taken_for_missing_partners(tmp_path, monkeypatch):
    files = lines_of(20_000)
    monkeypatch.setattr(join, "MAX_REJECTS", 20)
    monkeypatch.setattr(merging, "ROWS_AT_ONCE", 1000)
    monkeypatch.setattr(lines, "CHUNK_LINES", 1000)
    files[PLAZAS] = files[PLAZAS][10_000:] + files[PLAZAS][:10_000]
    parsed = deliver(tmp_path, files)
    assert (parsed.rows.height, parsed.rejects) == (20_000, [])


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        (VEHICLES, lambda line: line[:-5] + "OTHER", "vehicle_code disagrees: OTHER here"),
        (PLAZAS, lambda line: line.replace(":", "x"), "is not a date and time"),
        (PLAZAS, lambda line: line.rpartition("\t")[0], "6 fields where 7 are expected"),
        (PAYMENTS, lambda line: line[:33] + " " + line[33:], "not in their columns"),
    ],
)
def test_a_passage_that_fails_is_one_reject_with_the_line_to_blame(name, change, reason, tmp_path):
    files = lines_of()
    files[name][4] = change(files[name][4])
    parsed = deliver(tmp_path, files)
    ((line, why, text),) = parsed.rejects
    assert (line, text) == (5, files[name][4])
    assert why.startswith(name)
    assert reason in why
    assert parsed.rows.height == 29


def test_a_repeated_line_loads_once_and_conflicting_ones_not_at_all(tmp_path):
    files = lines_of()
    files[VEHICLES] += [files[VEHICLES][0], files[VEHICLES][1][:-5] + "OTHER"]
    parsed = deliver(tmp_path, files)
    assert parsed.rows["row_id"].to_list() == [1, *range(3, 31)]
    assert sorted(parsed.rejected_lines) == [2, 31, 32]


def test_a_title_a_header_and_an_index_change_nothing(clean, tmp_path):
    files = lines_of()
    header = "Timestamp;Rowid;Anonymized Vehicle number;Vehicle type;Number of axles;Vehicle code"
    fields = (line.split(",") for line in files[VEHICLES])
    files[VEHICLES] = ["Toll export", header, *(";".join([f[1], f[0], *f[2:]]) for f in fields)]
    files[PLAZAS] = [f"{number}\t{line}" for number, line in enumerate(files[PLAZAS])]
    files[PAYMENTS] = ["Payments", "", *files[PAYMENTS]]
    assert_frame_equal(deliver(tmp_path, files).rows, clean)


def test_a_hopeless_delivery_is_not_read_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(join, "MAX_REJECTS", 20)
    with pytest.raises(Refused, match=r"over 20 rows are unreadable .*has no partner"):
        deliver(tmp_path, lines_of() | {PLAZAS: lines_of()[PLAZAS][:1]})


def test_a_delivery_without_one_of_its_files_is_refused(tmp_path):
    deliver(tmp_path, lines_of())
    (tmp_path / PAYMENTS).unlink()
    with pytest.raises(Refused, match="no payment-data files"):
        parse("tolls", tmp_path)


def test_the_archive_and_its_folder_are_one_source_with_a_consolidated_csv(wayhouse, tmp_path):
    (archive,) = wayhouse.load("tolls", write_delivery(tmp_path / "archive", passages=30))
    for name, content in delivery_files(30, 0).items():
        (tmp_path / "archive" / name).write_bytes(content)
    wayhouse.load("tolls", tmp_path / "archive")

    assert wayhouse.count("raw.toll_passages") == 30
    with (wayhouse.home / "staging" / archive.name / "transformed_data.csv").open() as file:
        header, *rows = csv.reader(file)
    stored = wayhouse.rows(f"SELECT {', '.join(header)} FROM raw.toll_passages ORDER BY row_id")
    assert rows == [[*map(str, row)] for row in stored]
    assert len(header) == 9
    assert {row[3] for row in rows} <= {"CAR", "VAN", "TRUCK"}


def test_a_formula_stays_text_in_the_consolidated_csv(wayhouse, tmp_path):
    files = lines_of(1)
    for name in (VEHICLES, PAYMENTS):
        files[name][0] = files[name][0][:-5] + "=1+A1"
    (tmp_path / "in").mkdir()
    deliver(tmp_path / "in", files)
    (entry,) = wayhouse.load("tolls", tmp_path / "in")
    consolidated = wayhouse.home / "staging" / entry.name / "transformed_data.csv"
    assert consolidated.read_text().endswith(",'=1+A1\n")
    assert wayhouse.value("SELECT vehicle_code FROM raw.toll_passages") == "=1+A1"

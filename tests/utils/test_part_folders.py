import pytest

from mage_project.utils.files import plain_stem
from mage_project.utils.readers.part_folders import part_files


def folder_of(tmp_path, names):
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    return tmp_path


@pytest.mark.parametrize(
    ("parts", "others"),
    [
        (["part-00000-1f.snappy.parquet", "part-00001-1f.snappy.parquet"], [".part-00000.crc"]),
        (["east.csv", "west.csv"], ["_SUCCESS", "_temporary/0/part-00002"]),
        (["part.0.parquet", "part.1.parquet"], []),
        (["data_0.parquet"], ["README.md"]),
        (["000000_0", "000001_0"], []),
        (["year=2023/a.parquet", "year=2024/month=1/a.parquet"], [".DS_Store"]),
        (["a.parquet"], ["_delta_log/00000000000000000000.json"]),
    ],
)
def test_a_table_in_parts_is_recognised(tmp_path, parts, others):
    assert part_files(folder_of(tmp_path, parts + others)) == [tmp_path / name for name in parts]


@pytest.mark.parametrize(
    "names",
    [
        [],
        ["north.csv", "south.csv"],
        ["202401_1.csv", "notes.txt"],
        ["20240101.parquet", "20240102.parquet"],
        ["202401_1.csv", "202401_2.csv"],
        ["part-00000.parquet", "stops.csv"],
        ["counts/part-00000.parquet", "stops/part-00000.parquet"],
    ],
)
def test_any_other_folder_has_no_parts(tmp_path, names):
    assert part_files(folder_of(tmp_path, names)) == []
    assert part_files(tmp_path / "missing") == []


@pytest.mark.parametrize(
    "name", ["Trips (1).CSV.gz", "trips - Copy.csv", "trips - Copy (2).csv", "trips copy 2.jsonl"]
)
def test_a_copy_has_the_stem_of_its_original(name):
    assert plain_stem(name) == "trips"

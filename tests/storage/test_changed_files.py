"""Files that come again: corrected, grown, saved in another way, or in parts."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq

from mage_project.samples import air, tolls
from mage_project.samples.tolls import delivery_files


def load_lines(wayhouse, path, numbers, **options):
    path.write_text("id,street\n" + "".join(f"{number},Main\n" for number in numbers))
    return wayhouse.load("table", path, table="works", **options)[0]


def ids(wayhouse):
    assert wayhouse.lake_rows("works") == [(wayhouse.count("raw.works"),)]
    return sorted(number for (number,) in wayhouse.rows("SELECT id FROM raw.works"))


def test_a_corrected_or_grown_file_replaces_and_a_quite_different_one_asks(wayhouse, tmp_path):
    file = tmp_path / "~works.csv"
    load_lines(wayhouse, file, [1, 2, 3])
    assert load_lines(wayhouse, file, [1, 2, 4, 5]).status == "replaced"
    refused = load_lines(wayhouse, file, [1, 2, 7, 8])
    assert (refused.status, ids(wayhouse)) == ("refused", [1, 2, 4, 5])
    assert wayhouse.rows("SELECT location, reason FROM meta.refusals") == [
        (str(file), refused.detail)
    ]
    assert f"{file} was refused" in wayhouse.run("status")

    wayhouse.run("load", "table", file.name, "--table=works", "--append", cwd=tmp_path)
    assert (len(ids(wayhouse)), wayhouse.count("meta.refusals")) == (8, 0)
    load_lines(wayhouse, file, [20, 21], replace=True)
    assert ids(wayhouse) == [1, 2, 4, 5, 20, 21]


def test_urls_that_differ_in_their_query_are_different_addresses(wayhouse, publisher, tmp_path):
    for day in (1, 2):
        (tmp_path / "works.csv").write_text(f"id,street\n{day},Main\n")
        url = publisher.url + publisher.publish("files", tmp_path / "works.csv")
        assert wayhouse.load("table", f"{url}?day={day}", table="works")[0].status == "loaded"
    assert "day=" not in str(wayhouse.rows("TABLE meta.sources"))


def test_a_wrong_station_can_be_put_right(wayhouse, tmp_path):
    file = air.write_csv(tmp_path).rename(tmp_path / "export.csv")
    outcomes = [wayhouse.load("air", file, station=station)[0].status for station in (4, 8, "")]
    assert outcomes == ["loaded", "replaced", "unchanged"]
    assert wayhouse.rows("SELECT DISTINCT station_id FROM raw.air_readings") == [(8,)]


def test_a_new_toll_delivery_at_the_same_path_is_added(wayhouse, tmp_path):
    for seed in (1, 2):
        wayhouse.load("tolls", tolls.write_delivery(tmp_path, passages=30, seed=seed))
    assert wayhouse.count("raw.toll_passages") == 60


def test_the_same_rows_with_other_line_ends_are_stored_once(wayhouse, tmp_path):
    for line_end in ("lf", "crlf"):
        (folder := tmp_path / "deliveries" / line_end).mkdir(parents=True)
        for name, content in delivery_files(passages=20).items():
            lines = content.replace(b"\r\n", b"\n")
            (folder / name).write_bytes(
                lines.replace(b"\n", b"\r\n") if line_end == "crlf" else lines
            )
    statuses = sorted(entry.status for entry in wayhouse.load("tolls", tmp_path / "deliveries"))
    assert (statuses, wayhouse.count("raw.toll_passages")) == (["loaded", "unchanged"], 20)


def test_a_folder_of_parts_is_one_source_and_the_same_as_its_single_file(wayhouse, month, tmp_path):
    single = month(100)
    (folder := tmp_path / "spark" / single.name).mkdir(parents=True)
    for number, rows in enumerate(pq.read_table(single).to_batches(60)):
        pq.write_table(pa.table(rows), folder / f"part-0000{number}.parquet")
    (entry,) = wayhouse.load("taxi", folder.parent)
    assert (entry.name, entry.rows_loaded) == (single.stem, 100)
    assert wayhouse.load("taxi", single)[0].status == "unchanged"


def test_taxi_sources_that_cover_the_same_days_are_pointed_out(wayhouse, month, tmp_path):
    months = wayhouse.load("taxi", month(3000), month(3001, "2024-02"))
    assert [entry.detail for entry in months] == ["", ""]
    (sample,) = wayhouse.load("taxi", shutil.copy(month(500), tmp_path / "sample.parquet"))
    assert sample.detail.startswith("it covers the same days as green_tripdata_2024-01,")
    assert wayhouse.run("status").count("cover the same days") == 1


def test_max_rejects_takes_the_place_of_the_usual_limit(wayhouse, tmp_path):
    (file := tmp_path / "works.csv").write_text("id,street\n" + "1,Main\n" * 30 + "1,2,3,4\n" * 12)
    limits = ("", "11", "12")
    entries = [wayhouse.load("table", file, table="works", max_rejects=n)[0] for n in limits]
    assert [entry.status for entry in entries] == ["refused", "refused", "loaded"]
    assert "--max-rejects" in entries[0].detail

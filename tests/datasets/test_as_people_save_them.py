"""Every reader gives the clean file's rows, however the file was saved again."""

import csv
import gzip
import io
import re
import zipfile

import pytest
from polars.testing import assert_frame_equal

from mage_project.utils.errors import Refused
from tests.parsing import parse

SAMPLE_FIELDS = ["lat", "lon", "speed", "lon_acc", "lat_acc", "time"]
CLEAN = {
    "taxi": [
        [
            "VendorID",
            "lpep_pickup_datetime",
            "passenger_count",
            "store_and_fwd_flag",
            "total_amount",
        ],
        ["2", "2024-01-05 08:15:00", "1", "N", "1204.5"],
        ["1", "2024-01-25 18:30:00", "", "Y", "-7.25"],
    ],
    "zones": [
        ["LocationID", "Borough", "Zone", "service_zone"],
        ["1", "Queens", "Café Corner", "Boro Zone"],
        ["265", "N/A", "NA", "N/A"],
    ],
    "air": [
        ["Kuupäev", "PM10", "PM2.5", "TEMP"],
        ["2024-01-25 18:00:00", "12.5", "", "-3.1"],
        ["2024-01-05 08:00:00", "1204.5", "7.5", "0.4"],
    ],
    "table": [
        ["code", "seen", "amount", "place"],
        ["007", "2024-01-05 08:15:00", "1204.5", "Café Corner"],
        ["120", "2024-01-25 18:30:00", "-7.25", "NA"],
    ],
    "pneuma": [
        ["track_id", "type", "traveled_d", "avg_speed", *SAMPLE_FIELDS],
        ["1", "Car", "0.5", "20.5", *["37.98", "23.73", "20.5", "0.1", "-0.1", "0.04"] * 2],
        ["2", "Heavy Vehicle", "0.2", "9.5", "37.99", "23.74", "9.5", "0.0", "0.2", "1.24"],
    ],
}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def respelled(rows, pattern, replacement):
    return [rows[0], *([re.sub(pattern, replacement, cell) for cell in row] for row in rows[1:])]


def with_dates(spelling):
    return lambda rows: as_csv(respelled(rows, r"(\d{4})-(\d\d)-(\d\d) (\d\d:\d\d):00", spelling))


def zipped(rows):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr("folder/data.csv", as_csv(rows))
        members.writestr("__MACOSX/folder/._data.csv", b"\0\5")
    return archive.getvalue()


SAVED_AS = {
    "bom": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "utf-32": lambda rows: as_csv(rows).encode("utf-32"),
    "crlf": lambda rows: as_csv(rows, lineterminator="\r\n"),
    "cr": lambda rows: as_csv(rows, lineterminator="\r"),
    "mixed line ends": lambda rows: as_csv(rows).replace("\n", "\r\n", 1),
    "no last line end": lambda rows: as_csv(rows).rstrip(),
    "blank rows": lambda rows: "\n" + as_csv(rows).replace("\n", "\n\n,,\n  \n"),
    "title": lambda rows: "Export of 3 May\n\n" + as_csv(rows),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "bars": lambda rows: as_csv(rows, delimiter="|"),
    "spaces after commas": lambda rows: as_csv(rows).replace(",", ", "),
    "decimal commas": lambda rows: as_csv(respelled(rows, r"\.", ","), delimiter=";"),
    "quotes": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "surplus commas": lambda rows: as_csv([rows[0], *([*row, "", ""] for row in rows[1:])]),
    "header spaces": lambda rows: as_csv([[f" {name} " for name in rows[0]], *rows[1:]]),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "zip": zipped,
    "day first": with_dates(r"\3/\2/\1 \4"),
    "month first": with_dates(r"\2/\3/\1 \4:00"),
    "dotted dates": with_dates(r"\3.\2.\1 \4"),
    "iso with T": with_dates(r"\1-\2-\3T\4:00.000"),
}
# Any other table keeps its columns as they are, so these are not for it.
SAVED_WITH_OTHER_COLUMNS = {
    "header case": lambda rows: as_csv([[name.upper() for name in rows[0]], *rows[1:]]),
    "index": lambda rows: as_csv([[str(n - 1) if n else "", *row] for n, row in enumerate(rows)]),
    "order": lambda rows: as_csv([[row[1], row[0], *row[2:]] for row in rows]),
    "thousands": lambda rows: as_csv(
        respelled(respelled(rows, r"\.", ","), "^1204", "1\xa0204"), delimiter=";"
    ),
}
KNOWN_DATASETS = [dataset for dataset in CLEAN if dataset != "table"]
CASES = [(dataset, how, save) for dataset in CLEAN for how, save in SAVED_AS.items()] + [
    (dataset, how, save)
    for dataset in KNOWN_DATASETS
    for how, save in SAVED_WITH_OTHER_COLUMNS.items()
]


@pytest.mark.parametrize(
    ("dataset", "save"), [pytest.param(d, s, id=f"{d}, {how}") for d, how, s in CASES]
)
def test_gives_the_clean_files_rows(dataset, save, tmp_path):
    options = {"stations": (8,), "table": "things"}
    clean = parse(dataset, tmp_path / "clean.csv", as_csv(CLEAN[dataset]), **options)
    saved = parse(dataset, tmp_path / "où est ça.csv", save(CLEAN[dataset]), **options)

    assert clean.rows.height >= 2
    assert saved.rejects == []
    for name, rows in clean.tables.items():
        assert_frame_equal(saved.tables[name], rows, check_row_order=False)


@pytest.mark.parametrize("dataset", ["zones", "air", "table"])
@pytest.mark.parametrize("encoding", ["cp1252", "cp1257", "utf-16-le"])
def test_another_encoding_is_asked_for_and_then_read(dataset, encoding, tmp_path):
    path, text = tmp_path / "a.csv", as_csv(CLEAN[dataset])
    clean = parse(dataset, path, text, stations=(8,))
    with pytest.raises(Refused, match="--encoding"):
        parse(dataset, path, text.encode(encoding), stations=(8,))
    assert_frame_equal(parse(dataset, path, stations=(8,), encoding=encoding).rows, clean.rows)


@pytest.mark.parametrize("dataset", ["taxi", "air"])
def test_a_day_and_month_that_could_be_swapped_are_refused(dataset, tmp_path):
    rows = [CLEAN[dataset][0], *(row for row in CLEAN[dataset] if "2024-01-05" in "".join(row))]
    with pytest.raises(Refused, match=r"'05/01/2024 08:\d\d' is ambiguous.*--dates"):
        parse(dataset, tmp_path / "a.csv", with_dates(r"\3/\2/\1 \4")(rows), stations=(8,))


@pytest.mark.parametrize("dataset", KNOWN_DATASETS)
def test_another_datasets_file_is_refused(dataset, tmp_path):
    with pytest.raises(Refused, match="it is not"):
        parse(dataset, tmp_path / "a.csv", as_csv(CLEAN["table"]), stations=(8,))


@pytest.mark.parametrize("dataset", CLEAN)
@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ("<!DOCTYPE html><p>a,b", "web page"), (b"PAR1\0\0", "cut off|not a pNEUMA")],
)
def test_what_is_not_data_is_refused(dataset, content, cause, tmp_path):
    with pytest.raises(Refused, match=cause):
        parse(dataset, tmp_path / "a.csv", content)

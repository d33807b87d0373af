import json
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from mage_project.datasets import Options
from mage_project.datasets.air import stations
from mage_project.datasets.air.publisher import published
from mage_project.samples import air
from mage_project.utils.errors import Refused, WayhouseError
from tests.parsing import parse

TALLINN = ZoneInfo("Europe/Tallinn")
HOUR = timedelta(hours=1)
DAYS = {
    "winter": date(2024, 1, 10),
    "summer": date(2024, 7, 10),
    "spring change": date(2024, 3, 31),
    "autumn change": date(2024, 10, 27),
}


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def saved(tmp_path, *lines):
    return parse("air", tmp_path / "air_8_2024_1.csv", "\n".join(["Kuupäev;PM10;O3", *lines, ""]))


def numbered_reply(day, **options):
    """Each value is the row's position in its series, from 1."""
    rows = air.reply([8], day, day + timedelta(days=1), **options)
    series = len(rows) // 48
    return [row | {"value": str(n // series + 1)} for n, row in enumerate(rows)]


def parse_reply(tmp_path, rows, **options):
    return parse("air", tmp_path / "reply.json", json.dumps(rows), **options)


def first_hours(parsed):
    """One instant, if every reading lies where its position says."""
    return {at - (value - 1) * HOUR for at, value in parsed.rows["measured_at", "value"].rows()}


def test_each_filled_cell_is_a_reading_at_its_instant(tmp_path):
    parsed = saved(tmp_path, '"2024-07-01 12:00";1,5;', '"2024-01-01 12:00";-0,2;1\xa0200,5')
    assert sorted(parsed.rows["measured_at", "indicator", "value", "station_id"].rows()) == [
        (utc(2024, 1, 1, 10), "O3", 1200.5, 8),
        (utc(2024, 1, 1, 10), "PM10", -0.2, 8),
        (utc(2024, 7, 1, 9), "PM10", 1.5, 8),
    ]


def test_autumns_repeated_hour(tmp_path):
    once = saved(tmp_path, "2024-10-27 03:00;1;")
    twice = saved(tmp_path, *(f"2024-10-27 0{h}:00;{n};" for h, n in [(4, 3), (3, 2), (3, 1)]))
    assert first_hours(once) == first_hours(twice) == {utc(2024, 10, 27, 0)}


def test_a_bad_value_costs_one_reading_and_a_bad_hour_is_one_reject(tmp_path):
    parsed = saved(tmp_path, "2024-03-31 05:00;broken;2,5", "2024-03-31 03:00;1;2")
    assert parsed.rows["value"].to_list() == [2.5]
    assert [reject[:2] for reject in parsed.rejects] == [
        (2, "PM10 value 'broken' is not a number"),
        (3, "'2024-03-31 03:00' is not a time on Tallinn's clock"),
    ]


def test_a_column_of_remarks_is_left_out_with_a_note(tmp_path):
    parsed = parse("air", tmp_path / "air_8_2024_1.csv", "Date,O3,Remarks\n2024-01-01 01:00,5,ok\n")
    assert (parsed.rows.height, parsed.rejects) == (1, [])
    assert "Remarks" in parsed.notes.pop()


def test_a_file_whose_station_cannot_be_told_asks_for_it(tmp_path):
    content = "Kuupäev;O3\n2024-01-01 01:00;5\n"
    with pytest.raises(Refused, match="--station"):
        parse("air", tmp_path / "data1.csv", content)
    assert parse("air", tmp_path / "data1.csv", stations=(4,)).rows["station_id"].item() == 4


@pytest.mark.parametrize("day", DAYS.values(), ids=DAYS)
@pytest.mark.parametrize("indicators", [(6,), (21, 23, 4, 3, 1, 6, 37, 41, 66)])
def test_position_gives_the_instant(day, indicators, tmp_path):
    parsed = parse_reply(tmp_path, numbered_reply(day, indicators=indicators))
    assert parsed.rows.height == 48 * len(indicators)
    assert first_hours(parsed) == {utc(day.year, day.month, day.day) - 2 * HOUR}


@pytest.mark.parametrize("day", DAYS.values(), ids=DAYS)
@pytest.mark.parametrize("clock", [ZoneInfo("Etc/GMT-2"), TALLINN])
def test_a_mended_service_is_taken_at_its_word(day, clock, tmp_path):
    start = datetime(day.year, day.month, day.day, tzinfo=clock).astimezone(UTC)
    rows = [
        row | {"measured": f"{(start + (int(row['value']) - 1) * HOUR).astimezone(TALLINN):%F %T}"}
        for row in numbered_reply(day)
    ]
    assert first_hours(parse_reply(tmp_path, rows)) == {start}


@pytest.mark.parametrize("spoil", [lambda rows: rows[::-1], lambda rows: rows[:40] + rows[41:]])
def test_a_reply_that_fits_neither_reading_is_refused(spoil, tmp_path):
    with pytest.raises(Refused, match="times cannot be trusted"):
        parse_reply(tmp_path, spoil(numbered_reply(DAYS["summer"])))


def test_an_unreadable_value_keeps_its_place(tmp_path):
    rows = numbered_reply(DAYS["summer"])
    rows[20]["value"] = "broken"
    parsed = parse_reply(tmp_path, rows)
    assert (parsed.rejected_lines, len(first_hours(parsed))) == ([21], 1)


def test_replies_and_csv_share_names(tmp_path):
    from_csv = parse("air", air.write_csv(tmp_path)).rows["indicator"]
    assert set(parse_reply(tmp_path, numbered_reply(DAYS["winter"])).rows["indicator"]) == set(
        from_csv
    )


def units_of(parsed):
    return dict(parsed.rows["indicator", "unit"].unique().rows())


def test_a_reply_has_three_gases_in_ppb_and_the_others_in_no_known_unit(tmp_path):
    rows = numbered_reply(DAYS["winter"], indicators=(1, 3, 6, 4, 21, 41, 23))
    benzene = [row | {"indicator": 14} if row["indicator"] == 23 else row for row in rows]
    assert units_of(parse_reply(tmp_path, benzene)) == {
        **dict.fromkeys(["SO2", "NO2", "O3"], "ppb"),
        **{"CO": None, "C6H6": None, "PM10": "µg/m³", "WS10": "m/s"},
    }


def test_a_saved_file_has_the_exports_units_unless_its_header_says_ppb(tmp_path):
    content = "Kuupäev;CO;NO2 (µg/m³);o3 [PPB];Pollen\n2024-01-01 01:00;1;2;3;4\n"
    parsed = parse("air", tmp_path / "air_8_2024_1.csv", content)
    assert units_of(parsed) == {"CO": "mg/m³", "NO2": "µg/m³", "O3": "ppb", "Pollen": None}


@pytest.mark.parametrize(
    ("name", "station"),
    [("TARTU", 8), ("oismae", 7), ("Kohtla järve", 1), ("Sillamäe", 21), ("sillamae 2", 41)],
)
def test_a_saved_files_station_may_be_named(name, station, tmp_path):
    parsed = parse("air", tmp_path / "a.csv", "Kuupäev;O3\n2024-01-01 01:00;5\n", stations=(name,))
    assert parsed.rows["station_id"].item() == station


@pytest.mark.parametrize(("name", "advice"), [("Tatru", r"Tartu \(8\)"), ("all", "give one")])
def test_a_saved_file_needs_one_known_station(name, advice, tmp_path):
    with pytest.raises(Refused, match=advice):
        parse("air", tmp_path / "a.csv", "Kuupäev;O3\n2024-01-01 01:00;5\n", stations=(name,))


def test_the_known_stations_are_the_catalogues(real_data):
    catalogue = parse("air", real_data / "air" / "api" / "stations.json").rows
    assert dict(catalogue["station_id", "name"].rows()) == stations.KNOWN


def stations_to_download(publisher, *typed):
    downloads = published(Options(stations=typed, urls=publisher.settings))
    return [int(download.file_name.split("_")[1]) for download in downloads[2:]]


def test_a_download_finds_names_in_the_services_catalogue(publisher):
    assert stations_to_download(publisher, 8, 99) == [8, 99]
    assert not publisher.log
    assert stations_to_download(publisher, "generated STATION 5", "tartu", 8) == [5, 8]
    assert stations_to_download(publisher, "All") == [4, 5, 7, 8]
    with pytest.raises(WayhouseError, match=r"No station is called 'Narva'.* Tartu \(8\)"):
        stations_to_download(publisher, "Narva")


def test_a_name_that_two_stations_share_asks_for_the_number(publisher):
    catalogue = air.stations_catalogue()
    catalogue["features"][0]["properties"]["name"] = "Tärtu"
    publisher.files["/api/station/en"] = json.dumps(catalogue).encode()
    with pytest.raises(WayhouseError, match=r"Several stations .*: Tärtu \(4\), Tartu \(8\)"):
        stations_to_download(publisher, "Tartu")


def test_with_no_catalogue_a_name_asks_for_the_number(publisher):
    publisher.faults["/api/station/en"].append(404)
    with pytest.raises(WayhouseError, match=r"answered 404.* number, such as 8"):
        stations_to_download(publisher, "Tartu")

from datetime import date, datetime

import polars as pl
import pytest

from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.values.conversion import convert
from mage_project.utils.values.months import parse_months
from mage_project.utils.values.notation import Notation
from mage_project.utils.values.spreadsheets import as_text


@pytest.mark.parametrize(
    ("text", "mark", "number"),
    [
        (".00", None, 0),
        (" 1,5 ", None, 1.5),
        ("1,234", "comma", 1.234),
        ("1,234", "point", 1234),
        ("1.234", "comma", 1234),
        ("1.234.567,5", "comma", 1_234_567.5),
        ("1\xa0234,5", "comma", 1234.5),
        ("\u22120,5", "comma", -0.5),
        ("($1,204.50)", None, -1204.5),
        ("7.25-", None, -7.25),
        ("1,2,3", "point", None),
    ],
)
def test_numbers(text, mark, number):
    notation = Notation(ReadingOptions(decimal=mark), separator=";")
    assert convert(pl.Series([text]), pl.Float64(), notation).item() == number


def test_whole_numbers_are_never_rounded():
    texts = pl.Series(["9007199254740993", "3.0", "1E3", "2.5", "9007199254740993.0"])
    assert convert(texts, pl.Int64(), Notation()).to_list() == [2**53 + 1, 3, 1000, None, None]
    assert convert(pl.Series([2.0, 2.5, 4e4]), pl.Int16(), Notation()).to_list() == [2, None, None]


@pytest.mark.parametrize(
    "text",
    [
        "2021-08-02 18:23:00",
        "2021/08/02 18:23",
        "Mon Aug  2 18:23:00 2021",
        "2.8.2021 18:23",
        "02.08.21 18:23",
        "8/2/21 18:23",
        "08/02/2021 06:23:00 PM",
        "2 August 2021 18:23",
        "Aug 2, 2021 6:23 PM",
        "02-AUG-21 6:23pm",
        "2. 8. 2021 18.23",
    ],
)
def test_dates(text):
    reading = ReadingOptions(dates="mdy" if "/" in text else None, years_from=2000)
    times = convert(pl.Series([None, text]), pl.Datetime("us"), Notation(reading))
    assert times.to_list() == [None, datetime(2021, 8, 2, 18, 23)]


@pytest.mark.parametrize("text", ["2021-02-30 10:00:00", "2021-08-02 18:23:00+99:00", "45361.42"])
def test_what_is_no_wall_clock_time_is_not_made_one(text):
    assert convert(pl.Series([text]), pl.Datetime("us"), Notation()).item() is None


def test_months():
    assert parse_months("2023-12..2024-01, 2024-1") == [date(2023, 12, 1), date(2024, 1, 1)]
    assert len(parse_months("2019..2020")) == 24
    for wrong in ("2024-13", "2024-03..2024-01", "January"):
        with pytest.raises(WayhouseError, match=wrong):
            parse_months(wrong)


def test_formulas_become_text_and_numbers_stay():
    assert [*map(as_text, ["=1+1", "@x", "-2+cmd", "-1+1", "-1.5", "a=b"])] == [
        *["'=1+1", "'@x", "'-2+cmd", "'-1+1"],
        *["-1.5", "a=b"],
    ]

"""A user's CSV: where its table is, and which types hold its values unchanged."""

from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from mage_project.utils import files
from mage_project.utils.errors import Refused
from mage_project.utils.readers import lines
from tests.parsing import parse


@pytest.fixture
def table(tmp_path):
    return lambda text, **options: parse("table", tmp_path / "a.csv", text, **options)


@pytest.fixture
def column(table):
    """Parses values as the second column of a file with tabs."""
    return lambda *values, **options: table(
        "n\tx\n" + "".join(f"{n}\t{value}\n" for n, value in enumerate(values)), **options
    )


@pytest.fixture
def tiny_chunks(monkeypatch):
    monkeypatch.setattr(files, "CHUNK_BYTES", 16)
    monkeypatch.setattr(lines, "CHUNK_LINES", 3)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ('a,"b\n(m)"\n1,2\n', ["a", "b\n(m)"], [(1, 2)]),
        ("a,b,,\n1,x,2,3\n", ["a", "b", "column_3", "column_4"], [(1, "x", 2, 3)]),
        ("Made,2024-05-01,\na,b,c\nx,1,2\n", ["a", "b", "c"], [("x", 1, 2)]),
        ("Counts, May\n\na;b\n1,5;2\n", ["a", "b"], [(1.5, 2)]),
        ("sep=;\na;b\n1;2\n", ["a", "b"], [(1, 2)]),
        ("stop,2022,2023\nx,1,2\n", ["stop", "2022", "2023"], [("x", 1, 2)]),
        ("[a],[b]\n1,2\n", ["[a]", "[b]"], [(1, 2)]),
        ("a,A\n1,2\n", ["a", "A_2"], [(1, 2)]),
        ("name\nTamm, A\nKask\nMets, B\n", ["name"], [("Tamm, A",), ("Kask",), ("Mets, B",)]),
        ("Counts\nin May\nby hand\na;b\n1;2\n", ["a", "b"], [(1, 2)]),
        ("*,^a$\n1,x\n", ["*_", "^a$_"], [(1, "x")]),
        ('"a, b",c\n1, x\n', ["a, b", "c"], [(1, " x")]),
        ("a,b\n\nx,NA\ny,1\nz,2\n", ["a", "b"], [("x", None), ("y", 1), ("z", 2)]),
        (",,n\nx,p,NA\ny,q,1\n", ["column_1", "column_2", "n"], [("x", "p", None), ("y", "q", 1)]),
        ("Counts\n\nn\n1\n2\n", ["n"], [(1,), (2,)]),
        ("fee\n1,5\n2,25\n", ["fee"], [(1.5,), (2.25,)]),
        ("a,b\n1,2\n\ufeffa,b\n3,4\n", ["a", "b"], [(1, 2), (3, 4)]),
        ("a,b,c\n1,2\n3,4\n5,6,7\n", ["a", "b", "c"], [(1, 2, None), (3, 4, None), (5, 6, 7)]),
        (
            'a,b,c\n1,"x|y|z"\n2,"p|q|r"\n',
            ["a", "b", "c"],
            [(1, "x|y|z", None), (2, "p|q|r", None)],
        ),
        ('a, b\n1, "x, y"\n', ["a", "b"], [(1, "x, y")]),
    ],
)
def test_the_table_is_found(text, names, rows, table):
    parsed = table(text)
    assert (parsed.rows.columns, parsed.rows.rows(), parsed.rejects) == (names, rows, [])


def test_a_line_broken_in_two_is_not_taken_for_short_rows(table):
    assert table("a,b,c\n1,x,2\n3,hal\nf,4\n5,y,6\n").rejected_lines == [3, 4]


@pytest.mark.parametrize("title", ["", "Counts\n"])
def test_a_first_row_that_looks_like_data_is_asked_about(title, table):
    text = f"{title}7,Elm,2024-03-01\n8,Oak,2024-03-02\n"
    with pytest.raises(Refused, match=r"looks like data.*--no-header.*--header"):
        table(text)
    assert table(text, no_header=True).rows["column_1"].to_list() == [7, 8]
    assert table(text, header=True).rows["7"].to_list() == [8]


def test_with_no_header_a_sparse_first_row_is_kept(table):
    assert table("Elm,,\nOak,1,2\nAsh,3,4\n", no_header=True).rows.row(0) == ("Elm", None, None)


def test_a_first_row_of_words_that_come_again_is_asked_about(table):
    with pytest.raises(Refused, match="--no-header"):
        table("north,open\nsouth,open\n")


@pytest.mark.parametrize(
    ("texts", "sql_type", "values"),
    [
        (["NA", " 7 ", "NULL"], "bigint", [None, 7, None]),
        (["1,200", "1,000,000", "5"], "bigint", [1200, 10**6, 5]),
        (["1.200", "2,5"], "double precision", [1200, 2.5]),
        (["0.30000000000000004", "1e-07"], "double precision", [0.1 + 0.2, 1e-7]),
        (["13/02/2024", "01/03/2024"], "date", [date(2024, 2, 13), date(2024, 3, 1)]),
        (["2024-02-01 10:00+05:30"], "timestamptz", [datetime(2024, 2, 1, 4, 30, tzinfo=UTC)]),
        (["NA", "None"], "text", ["NA", "None"]),
    ],
)
def test_a_column_gets_the_type_of_its_values(texts, sql_type, values, column):
    parsed = column(*texts)
    assert (parsed.types["x"], parsed.rows["x"].to_list(), parsed.notes) == (
        sql_type,
        values,
        set(),
    )


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("1.10", "A1"),
        ("12", "007"),
        ("12", "-"),
        ("12", "12E3"),
        ("12", "555 123 456"),
        ("12", "10.100.200.250"),
        ("12", str(2**63)),
        ("1.5", "2,5"),
        ("1.5", str(2**53 + 1)),
        ("1.5", "0.1234567890123456789"),
        ("1.5", "1e-400"),
        ("12", "1,200"),
        ("2024-01-05", "05/01/2024"),
        ("2024-01-05", "8/23/57"),
        ("2024-01-05", "2024-02-30"),
        ("2024-01-05 10:00", "2024-01-05 10:00Z"),
        ("2024-01-05 10:00", "2024-01-05 10:00:00.123456789"),
    ],
)
@pytest.mark.parametrize("before", [1, 12])
def test_a_value_that_a_type_would_change_keeps_its_column_as_typed(
    usual, odd, before, column, tiny_chunks
):
    values = [usual] * before + [odd] + [usual] * 6
    parsed = column(*values)
    assert parsed.rows["x"].to_list() == values
    (note,) = parsed.notes
    assert f"x stays text, because line {before + 2} has {odd!r}" in note


def test_a_long_whole_number_is_not_rounded_for_a_later_fraction(column, tiny_chunks):
    values = [str(2**53 + 1), *"12345678", "0.5"]
    assert column(*values).rows["x"].to_list() == values


def test_numbers_in_a_column_that_starts_empty_and_turns_out_text_stay_as_typed(
    column, tiny_chunks
):
    values = [None] * 6 + ["word"] * 6 + ["1.10"] * 12
    assert column(*(value or "" for value in values)).rows["x"].to_list() == values


def test_a_file_is_read_once_unless_later_rows_need_another_type(column, tiny_chunks):
    assert column(*range(20)).passes == 1
    widened = column(*range(20), 0.5)
    assert (widened.passes, widened.rows["x"].to_list()) == (2, [*range(20), 0.5])


def test_one_columns_dates_do_not_settle_anothers(table):
    text = "a,b\n03/25/2024,04/02/2024\n"
    assert table(text).rows.rows() == [(date(2024, 3, 25), "04/02/2024")]
    assert table(text, dates="mdy").rows["b"].item() == date(2024, 4, 2)


def test_options_settle_what_a_column_leaves_open(column):
    assert column("2/28/57", years_from=1950).rows["x"].item() == date(1957, 2, 28)
    assert column("1,200", decimal="point").rows["x"].item() == 1200
    assert column("1,200", decimal="comma").rows["x"].item() == 1.2
    assert column("-", "-999", "4", null="-,-999").rows["x"].to_list() == [None, None, 4]


@pytest.mark.parametrize(
    ("sql_type", "text", "value", "misfit"),
    [
        ("bigint", "007", 7, "7.5"),
        ("numeric(5,2)", "1,1", Decimal("1.10"), "0,125"),
        ("boolean", "yes", True, "maybe"),
        ("time", "6:05 PM", time(18, 5), "25:00"),
        ("uuid", "A" * 32, "aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa", "A"),
        ("jsonb", "[1.10]", "[1.10]", "[1"),
    ],
)
def test_types_gives_a_column_its_type(sql_type, text, value, misfit, column):
    parsed = column(text, misfit, types=f"n=text,X={sql_type}")
    assert (parsed.types["x"], parsed.rows.rows()) == (sql_type, [("0", value)])
    assert parsed.rejected_lines == [3]


def test_types_for_a_column_that_is_not_there_are_refused(column):
    with pytest.raises(Refused, match="--types names y, but its columns are n, x"):
        column(1, types="y=text")


def test_the_tables_columns_give_their_spellings_and_types(table):
    known = {"Code": "text", "fee": "double precision", "n": "bigint", "day": "date"}
    parsed = table("code,FEE,n,day,more\n1.10,2,0.5,,x\n", known=known)
    assert parsed.types == known | {"n": "double precision", "more": "text"}
    assert parsed.rows.rows() == [("1.10", 2, 0.5, None, "x")]
    assert [note for note in parsed.notes if "new" in note] == ["its column more is new"]


def test_a_value_that_a_known_column_cannot_hold_is_a_reject(column):
    parsed = column("4", "-", "007", known={"x": "bigint"})
    assert (parsed.rows["x"].to_list(), parsed.rejected_lines) == ([4], [3, 4])
    assert "x '-' is not" in parsed.rejects[0][1]
    assert "--null" in parsed.rejects[0][1]
    with pytest.raises(Refused, match=r"line 2, x '04/02/2024' is ambiguous.*--dates"):
        column("04/02/2024", known={"x": "date"})


@pytest.mark.parametrize("value", ["{}", '"{0}\n{0}"'])
def test_a_value_past_the_limit_is_one_reject(value, column):
    parsed = column("a", value.format("x" * (17 * 2**20 // value.count("{"))), "b")
    assert (parsed.rows["x"].to_list(), parsed.rejected_lines) == (["a", "b"], [3])
    assert "longer than 16 MB" in parsed.rejects[0][1]


def test_a_row_too_wide_for_postgresql_is_a_reject_and_the_others_load(wayhouse, tmp_path):
    header = [f"c{number}" for number in range(600)]
    rows = [["x" * 12] * 600, ["y" * 13] * 600, ["z" * 99] * 440 + [""] * 160, ["z" * 99] * 600]
    (tmp_path / "a.csv").write_text("".join(",".join(row) + "\n" for row in [header, *rows]))
    wayhouse.load("table", tmp_path / "a.csv", table="wide")
    assert wayhouse.count("raw.wide") == 2
    assert wayhouse.rows("SELECT line FROM meta.rejects ORDER BY line") == [(3,), (5,)]

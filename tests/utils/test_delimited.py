import csv
import io

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils import files
from mage_project.utils.errors import Refused
from mage_project.utils.readers import headers, lines
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.quoting import SEPARATORS

TYPES = {"n": pl.Int32(), "word": None, "x": pl.Float64()}


def read(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    file = DelimitedFile(path, headers.header_with(["word"], "a test"), ReadingOptions(**options))
    batches = list(file.read(TYPES))
    rows = [row for batch in batches for row in batch.frame.rows()]
    rejects = [reject for batch in batches for reject in batch.rejects.rows()]
    assert sum(batch.read for batch in batches) == len(rows) + len(rejects)
    return rows, rejects


@pytest.fixture
def tiny_chunks(monkeypatch):
    monkeypatch.setattr(lines, "CHUNK_BYTES", 40)
    monkeypatch.setattr(files, "CHUNK_BYTES", 23)


def test_each_kind_of_bad_line_is_a_reject_with_its_number_and_text(tmp_path):
    bad = ["2,short", "3,b,1.5,surplus", "four,c,1", '5,"open,1', "6,d\0,1", "7.5,e,1", "8,f,inf"]
    content = "\n".join(["n,word,x", "", "1,a,.5", *bad, "9,z,NA", ""])

    rows, rejects = read(tmp_path / "a.csv", content)

    assert rows == [(1, "a", 0.5, 3), (9, "z", None, 11)]
    assert [(line, text) for line, _, text in rejects] == [
        (line, text.replace("\0", "\\x00")) for line, text in enumerate(bad, 4)
    ]
    assert [reason for _, reason, _ in rejects] == [
        "2 fields where 3 are expected",
        "4 fields where 3 are expected",
        "n 'four' is not a whole number up to 2,147,483,647",
        "its quotes do not pair up; --quotes none reads quotes as plain text",
        "word holds a NUL byte",
        "n '7.5' is not a whole number up to 2,147,483,647",
        "x 'inf' is not a number",
    ]


def test_a_stray_quote_spoils_only_its_own_line(tmp_path):
    rows, rejects = read(tmp_path / "a.csv", 'n,word,x\n1,"a,1\n2,b,2\n3,"c",3\n')
    assert [row[0] for row in rows] == [2, 3]
    assert [reject[0] for reject in rejects] == [2]


@pytest.mark.parametrize("end", ["2,b", '2,"b'])
def test_a_file_cut_off_in_a_row_is_refused(end, tmp_path):
    with pytest.raises(Refused, match="cut off in the middle of line 3"):
        read(tmp_path / "a.csv", f"n,word,x\n1,a,1\n{end}")


def test_bytes_of_another_encoding_far_into_a_file_are_a_reject(tmp_path):
    content = b"n,word,x\n" + b"1,plain,1\n" * 120_000 + b"2,caf\xe9,1\n"
    rows, rejects = read(tmp_path / "a.csv", content)
    assert len(rows) == 120_000
    assert [(line, text) for line, _, text in rejects] == [(120_002, "2,caf\\xe9,1")]


@given(
    table=st.lists(
        st.tuples(
            st.integers(-(10**9), 10**9),
            st.text("ab ,;\"'\n=\\", min_size=1).map(lambda text: f"w{text}"),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        min_size=1,
        max_size=25,
    ),
    separator=st.sampled_from(SEPARATORS),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_whatever_the_csv_module_writes_is_read_back(
    table, separator, line_end, tmp_path, tiny_chunks
):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows([TYPES, *table])
    rows, rejects = read(tmp_path / "a.csv", text.getvalue())
    assert ([row[:3] for row in rows], rejects) == (table, [])


@given(kinds=st.lists(st.sampled_from(["{},a,1", "", "{},a", "{},a,x", "{},a,1,,"]), max_size=40))
def test_lines_keep_their_numbers_across_chunks(kinds, tmp_path, tiny_chunks):
    numbered = list(enumerate(kinds, 2))
    content = "n,word,x\r\n" + "".join(kind.format(line) + "\r\n" for line, kind in numbered)
    rows, rejects = read(tmp_path / "a.csv", content)
    assert [(row[0], row[3]) for row in rows] == [(n, n) for n, kind in numbered if ",1" in kind]
    assert [line for line, _, _ in rejects] == [n for n, k in numbered if k and ",1" not in k]


@pytest.mark.parametrize(
    ("written", "word"),
    [
        ('12" pipe', '12" pipe'),
        ('"Old" Road', '"Old" Road'),
        ('"a,b"  ', "a,b"),
        ('"a\r\nb\rc"', "a\r\nb\rc"),
        ('"Elm Way\nTartu, 5, Estonia"', "Elm Way\nTartu, 5, Estonia"),
    ],
)
def test_a_value_keeps_its_bytes(written, word, tmp_path, tiny_chunks):
    rows, _ = read(tmp_path / "a.csv", f'n,word,x\n1,"a",1\n2,{written},2\n3,c,3\n')
    assert [row[1] for row in rows] == ["a", word, "c"]


def test_rows_between_two_stray_quotes_are_not_merged_in_silence(tmp_path, tiny_chunks):
    content = 'n,word,x\n1,"a,1\n' + "2,b,2\n" * 20 + '3,12",3\n'
    with pytest.raises(Refused, match=r"lines 2 to 23 could be rows.*--quotes"):
        read(tmp_path / "a.csv", content)
    assert len(read(tmp_path / "a.csv", content, quotes="none")[0]) == 22
    assert len(read(tmp_path / "a.csv", content, quotes="csv")[0]) == 1


def test_a_file_that_shows_its_quotes_to_be_text_needs_no_option(tmp_path):
    rows, _ = read(tmp_path / "a.tsv", 'n\tword\tx\n1\t"A" St\t1\n2\t"B\t2\n3\t4"\t3\n')
    assert [row[1] for row in rows] == ['"A" St', '"B', '4"']


def test_one_bad_line_among_rightly_encoded_letters_is_a_reject(tmp_path):
    rows, rejects = read(tmp_path / "a.csv", "n,word,x\n1,Võru,1\n".encode() + b"2,V\xf5ru,1\n")
    assert (rows[0][1], rejects[0][0], "--encoding" in rejects[0][1]) == ("Võru", 3, True)

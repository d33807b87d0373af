import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils.errors import Refused
from mage_project.utils.readers.fixed_width import Field, FixedWidthFile

FIELDS = (Field("n", 1, 3), Field("word", 5, 9), Field("code", 11, 12))


def read(path, text, **options):
    path.write_text(text, encoding="utf-8")
    (rows,) = FixedWidthFile(path, FIELDS, **options).read({"n": pl.Int32(), "word": None})
    return rows.frame.select("n", "word", "code").rows(), rows.rejects.rows()


@given(
    st.lists(st.tuples(st.integers(0, 999), st.text('aé,;"=', min_size=1, max_size=5)), min_size=1)
)
def test_fields_are_cut_by_characters(tmp_path, table):
    text = "".join(f"{n:3} {word:5} XY\n" for n, word in table)
    assert read(tmp_path / "a.txt", text) == ([(*row, "XY") for row in table], [])


def test_a_line_that_slipped_is_rejected_not_misread(tmp_path):
    rows, rejects = read(tmp_path / "a.txt", "  1 apple XY\n  2  grape XY\n\n  x melon XY\n")
    assert rows == [(1, "apple", "XY")]
    assert [reject[::2] for reject in rejects] == [(2, "  2  grape XY"), (4, "  x melon XY")]


def test_a_floating_start_mends_a_counter_that_is_too_long_or_not_padded(tmp_path):
    rows, _ = read(tmp_path / "a.txt", "1 apple XY\n1000 fig   ZW\n", floating_start=True)
    assert rows == [(1, "apple", "XY"), (1000, "fig", "ZW")]


def test_a_file_cut_off_in_a_line_is_refused(tmp_path):
    with pytest.raises(Refused, match="cut off in the middle of line 2"):
        read(tmp_path / "a.txt", "  1 apple XY\n  2 gra")

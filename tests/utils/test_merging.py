import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils.readers import merging
from mage_project.utils.readers.merging import OutOfOrder, side_by_side, sorted_on_disk

KEYS = st.lists(st.integers(-5, 20), max_size=40)


@pytest.fixture(autouse=True)
def _small_stretches(monkeypatch):
    monkeypatch.setattr(merging, "ROWS_AT_ONCE", 4)
    monkeypatch.setattr(merging, "_SAMPLING_STEP", 2)


def in_frames(keys, size=3):
    table = pl.DataFrame({"key": keys}, schema={"key": pl.Int64}).with_row_index()
    return iter([table.clear(), *table.iter_slices(size)])


@given(st.lists(KEYS.map(sorted), min_size=1, max_size=3), st.integers(1, 9))
def test_every_row_comes_once_and_equal_keys_come_together(tables, size):
    stretches = list(side_by_side([in_frames(keys, size) for keys in tables], "key"))

    assert [pl.concat(side)["key"].to_list() for side in zip(*stretches, strict=True)] == tables
    distinct = [key for sides in stretches for key in set(pl.concat(sides)["key"])]
    assert len(distinct) == len(set(distinct))


@pytest.mark.parametrize("keys", [[1, 3, 2], [1, 2, 4, 3]], ids=["in a frame", "between frames"])
def test_a_falling_key_is_noticed(keys):
    with pytest.raises(OutOfOrder):
        list(side_by_side([in_frames(keys)], "key"))


@given(KEYS)
def test_sorting_on_disk_keeps_equal_keys_in_their_order(tmp_path, keys):
    in_order = pl.concat(sorted_on_disk(in_frames(keys), "key", tmp_path))
    assert in_order.rows() == sorted(enumerate(keys), key=lambda row: row[1])

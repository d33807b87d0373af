import pytest

from mage_project.storage.column_types import common_type
from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers.options import ReadingOptions


def test_options_are_read_from_text():
    given = {"max_rejects": "0", "dates": "DMY", "no_header": "true", "header": "false"}
    assert ReadingOptions.of(given) == ReadingOptions(max_rejects=0, dates="dmy", no_header=True)
    types = ReadingOptions.of({"types": "a b=INT, fee=numeric(9, 2),c=text"}).column_types()
    assert types == {"a b": "integer", "fee": "numeric(9,2)", "c": "text"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("encoding", "klingon"),
        ("encoding", "hex"),
        ("dates", "ymd"),
        ("max_rejects", "-1"),
        ("years_from", "50"),
        ("types", "zip"),
        ("types", "n=bigint; drop"),
    ],
)
def test_a_wrong_value_names_its_option(name, text):
    with pytest.raises(WayhouseError, match=f"--{name.replace('_', '-')} takes"):
        ReadingOptions.of({name: text})


@pytest.mark.parametrize(
    ("one", "other", "common"),
    [
        ("smallint", "bigint", "bigint"),
        ("date", "timestamp", "timestamp"),
        ("numeric(9,2)", "numeric(5,4)", "numeric(11,4)"),
        ("numeric(9,2)", "bigint", "numeric(21,2)"),
        ("numeric(9,2)", "double precision", "double precision"),
        ("numeric(20,0)", "double precision", "text"),
        ("timestamp", "timestamptz", "text"),
    ],
)
def test_the_common_type_holds_both(one, other, common):
    assert common_type(one, other) == common_type(other, one) == common

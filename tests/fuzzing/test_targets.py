import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing.targets import SEEDS, check

FOUND_BY_FUZZING = [
    ("air_csv", 'Kuupäev;O3;PM10;-2024-10-27 03:00"5,1\n;;227/10/2024 02:00;-0,0;3\x02'.encode()),
]


@pytest.mark.parametrize(("target", "data"), FOUND_BY_FUZZING)
def test_what_fuzzing_found_is_refused_or_accounted_for(target, data):
    check(target, data)


@pytest.mark.parametrize("target", SEEDS)
@given(at=st.floats(0, 1), length=st.integers(0, 9), patch=st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_accounted_for(target, at, length, patch):
    start = int(at * len(SEEDS[target]))
    check(target, SEEDS[target][:start] + patch + SEEDS[target][start + length :])

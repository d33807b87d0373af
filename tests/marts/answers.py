"""Compares a query's answer with that of pandas."""

import numpy as np

from tests.marts.building import frame


def assert_same(wayhouse, query, expected):
    """The query gives the index of `expected`, and then its values."""
    actual = frame(wayhouse, query)
    actual = actual.set_index([*actual.columns[: expected.index.nlevels]]).sort_index()
    assert len(actual) > 0
    assert list(actual.index) == list(expected.index)
    values = expected.to_numpy(float).reshape(len(expected), -1)
    np.testing.assert_allclose(actual.to_numpy(float), values, atol=1e-7)

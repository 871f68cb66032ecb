"""Interval arithmetic against the same thing done second by second."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gridwarden_twin.measurements import Samples

SPAN = 60


@st.composite
def series(draw):
    pieces = draw(
        st.lists(st.tuples(st.integers(1, 6), st.none() | st.integers(0, 9)), max_size=10)
    )
    lengths = np.array([length for length, _ in pieces], int)
    values = np.array([value for _, value in pieces], float)
    return Samples.of(np.cumsum(lengths) - lengths, lengths, values)


def by_second(samples):
    line = np.full(SPAN, np.nan)
    for start, end, value in zip(samples.starts_s, samples.ends_s, samples.values, strict=True):
        assert np.isnan(line[start:end]).all(), "counted twice"
        line[start:end] = value
    return line


@given(st.lists(series(), min_size=1, max_size=4))
def test_the_last_layer_with_a_value_holds(layers):
    expected = np.full(SPAN, np.nan)
    for line in map(by_second, layers):
        expected = np.where(np.isnan(line), expected, line)
    np.testing.assert_array_equal(by_second(Samples.layered(layers)), expected)


@given(series(), st.integers(1, 9))
def test_means_are_weighted_by_time_and_absent_over_a_gap(samples, length):
    starts, line = np.arange(SPAN - length), by_second(samples)
    expected = [line[start : start + length].mean() for start in starts]
    np.testing.assert_allclose(samples.means(starts, starts + length), expected)

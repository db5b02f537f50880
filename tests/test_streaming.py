import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from course_utils.algorithms import polynomial_features, streaming_least_squares


def make_rows(n, p, seed, offset=0.0):
    generator = np.random.RandomState(seed)
    features = generator.randn(n, p)
    y = 5 + features @ np.arange(1, p + 1) + generator.randn(n)
    return np.c_[np.ones(n), features + offset], y


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("offset", [0, 2020, 1e5])
def test_any_cut_into_blocks_agrees_with_scikit_learn(seed, offset):
    X, y = make_rows(5000, 6, seed, offset)
    order = X[:, 1].argsort()  # so that the blocks' means differ
    cuts = np.sort(np.r_[0, 1, np.random.RandomState(seed).randint(1, 5000, seed)])
    blocks = ((X[rows], y[rows]) for rows in np.split(order, cuts))
    model = LinearRegression().fit(X[:, 1:], y)
    expected = np.r_[model.intercept_, model.coef_]
    assert_allclose(streaming_least_squares(blocks), expected, 1e-8)


def test_memory_does_not_grow_with_the_rows():
    def peak(count):
        tracemalloc.start()
        streaming_least_squares(make_rows(2000, 10, seed) for seed in range(count))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(200) < 1.2 * peak(5)


def test_refuses_where_it_would_lose_accuracy():
    years = np.arange(1950.0, 2020)
    with pytest.raises(ValueError, match="least_squares"):
        streaming_least_squares([(polynomial_features(years, 3), np.sin(years))])


def test_refusals_name_the_block():
    X, y = make_rows(20, 2, 0)
    for blocks, message in [
        ([], "empty"),
        ((X, y), "Block 0.*pair"),
        ([(X, y), (X[:, :2], y)], "Block 1.*2 columns"),
        ([(X, y), (X, y), (X[:, ::-1], y)], "Block 2.*all ones"),
    ]:
        with pytest.raises(ValueError, match=message):
            streaming_least_squares(blocks)

"""The stump oracle against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from simulations.estimators.stumps import STUMP, Stumps, best_stump

AWKWARD = [-1.7e308, -1.0, -0.0, 0.0, 5e-324, 1e-323, 1.0, np.nextafter(1, 2), 1 + 2**-51, 1.6e308, 1.7e308]


def mistakes(stump, x, y):
    return np.count_nonzero(Stumps().votes(np.array([stump], STUMP), np.ones(1, int), x) != y)


def fewest(x, y):
    wrong = [np.sum((column > cut) != y) for column in x.T for cut in [-np.inf, *np.unique(column)]]
    return min(*wrong, len(y) - max(wrong))


@given(st.data(), st.integers(0, 14), st.integers(1, 3))
def test_no_stump_makes_fewer_mistakes(data, rows, features):
    x = data.draw(arrays(float, (rows, features), elements=st.sampled_from(AWKWARD), fill=st.nothing()))
    y = data.draw(arrays(bool, rows, fill=st.nothing()))
    assert mistakes(best_stump(x, y), x, y) == fewest(x, y)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_features_taken_in_several_chunks(dtype):
    coins = np.random.default_rng(0)
    x = coins.normal(size=(6000, 7)).round(1).astype(dtype)
    y = (x[:, 5] < 0.3) ^ (coins.random(6000) < 0.2)
    stump = best_stump(x, y)
    assert stump[0] == 5
    assert mistakes(stump, x, y) == fewest(x, y)


def test_a_cut_between_neighbouring_float32_values():
    low = np.nextafter(np.float32(1), np.float32(2))
    x, y = np.array([[low], [np.nextafter(low, np.float32(2))]]), np.array([False, True])
    assert mistakes(best_stump(x, y), x, y) == 0


def test_votes_add_up_each_stump():
    coins = np.random.default_rng(1)
    stumps = np.array([(i % 2, round(coins.normal(), 3), i % 3 == 0) for i in range(900)], STUMP)
    weights, x = coins.integers(0, 10**7, 900), coins.normal(size=(200, 2)).round(2)
    expected = sum(w * ((x[:, f] > cut) == above) for w, (f, cut, above) in zip(weights, stumps, strict=True))
    assert (Stumps().votes(stumps, weights, x) == expected).all()

import pickle

import pytest

from constants.expr import all_of, ln, symbols

x, y = symbols("x y")


def test_nothing_is_simplified():
    assert (x / x).op == "/"
    assert (0 * ln(x)).variables == {"x"}


def test_equal_trees_are_one_object_even_after_pickling():
    assert pickle.loads(pickle.dumps(ln(x) + 1 <= y)) is (ln(x) + 1 <= y)


def test_substitution_is_simultaneous():
    assert (x - y).subs({"x": y, "y": x}) is y - x


def test_a_chain_cannot_silently_lose_a_half():
    with pytest.raises(TypeError, match="all_of"):
        _ = 0 < x < 1


def test_floats_and_python_equality_are_refused():
    with pytest.raises(TypeError, match="not exact"):
        _ = 0.1 * x
    with pytest.raises(TypeError, match="eq"):
        all_of(x == y, x > 0)

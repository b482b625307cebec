"""Hypothesis strategies for arbitrary expressions and formulas."""

from fractions import Fraction

from hypothesis import strategies as st

from constants.expr import OPPOSITE, all_of, any_of, apply, e, num, pi, relate, var

_UNARY = ("neg", "abs", "sqrt", "ln", "log2", "log10", "exp", "floor", "ceil")
_BINARY = ("+", "-", "*", "/", "+", "-", "*", "/", "^", "min", "max")
NUMBERS = tuple(map(Fraction, ["1", "2", "0", "3", "1/2", "-1", "-2/3", "0.22", "12", "7/3", "1e7", "25e-9"]))


def expressions(names, numbers=NUMBERS, max_leaves=8):
    leaves = st.sampled_from(list(map(var, names))) | st.sampled_from([*map(num, numbers), e, pi])
    return st.recursive(
        leaves,
        lambda inner: (
            st.builds(apply, st.sampled_from(_BINARY), inner, inner)
            | st.builds(apply, st.sampled_from(_UNARY), inner)
        ),
        max_leaves=max_leaves,
    )


def formulas(names):
    side = expressions(names, max_leaves=3)
    return st.recursive(
        st.builds(relate, st.sampled_from(list(OPPOSITE)), side, side),
        lambda inner: st.builds(all_of, inner, inner) | st.builds(any_of, inner, inner),
        max_leaves=4,
    )

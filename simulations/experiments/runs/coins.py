"""Runs that only toss coins."""

from fractions import Fraction

from simulations.experiments.plan import Run
from simulations.experiments.setup import DELTA, QUICK_TRIALS


def tosses(n: int, chance: Fraction) -> Run[Fraction]:
    """The share of n coins that come up."""
    return Run(
        f"{n} coins of chance {chance}",
        lambda coins: Fraction(int(coins.binomial(n, float(chance))), n),
        QUICK_TRIALS,
        {"n": n, "chance": chance, "delta": DELTA},
    )

"""How many sequences the split returns."""

from collections.abc import Iterator
from fractions import Fraction

from numpy.random import Generator

from constants.expr import eq, symbols
from constants.scheme import Scheme
from constants.symbols import B, m
from simulations.experiments.plan import Letters, Plan, Run, tightened
from simulations.experiments.runs.layout import Positions, layouts, sequences
from simulations.experiments.setup import TRIALS

count, levels = symbols("leaves l")


def leaves(scheme: Scheme) -> Iterator[Plan]:
    yield Plan(
        "leaves.count",
        "statement",
        "l levels of the split return B^l sequences",
        eq(count, B**levels),
        layouts(scheme),
        lambda layout: {"leaves": len(layout.leaves), "l": layout.anatomy.split.depth},
        tightened(B=B - 1),
        given={"B": scheme.branches},
    )


def appendix_count(_: Scheme) -> Iterator[Plan]:
    """Appendix A is about Algorithm 2, whatever scheme is asked for."""
    papers = Scheme.of("tie-break")

    def draw(coins: Generator) -> Letters:
        size = 3 ** int(coins.integers(6, 24))
        return {"m": Fraction(size), "leaves": Fraction(len(sequences(Positions(size), papers)))}

    yield Plan(
        "A.count",
        "bite",
        "Algorithm 2 on m = 3^j points returns at least m^(1/4) sequences",
        count**4 >= m,
        Run("positions, m = 3^6 to 3^23", draw, TRIALS, scheme=papers),
        lambda letters: letters,
        tightened(m=m**2),
    )

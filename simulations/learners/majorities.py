"""Earlier majorities of ERMs, to compare with."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, log

import numpy as np

from simulations.classifiers import Family
from simulations.interfaces import Array, Oracle, Sample, rows_per_chunk
from simulations.samples import Tallied, multinomial


def majority_of_three(sample: Sample, oracle: Oracle) -> Family:
    """Three ERMs on disjoint thirds."""
    third = sample.size // 3
    return Family.fit(oracle, [sample.runs(third * np.arange(3), third)])


def bootstraps(size: int, delta: Fraction) -> int:
    return ceil(18 * (log(2 * size * delta.denominator) - log(delta.numerator)))


def bagging(sample: Tallied, oracle: Oracle, delta: Fraction, coins: np.random.Generator) -> Family:
    """⌈18 ln(2m/δ)⌉ ERMs, each on m points drawn from the sample with replacement (Larsen 2023)."""
    counts = sample.whole()[0]
    seen = np.flatnonzero(counts)
    total, step = bootstraps(sample.size, delta), rows_per_chunk(len(counts))

    def resampled(rows: int) -> Array:
        stack = np.zeros((rows, len(counts)), np.int64)
        stack[:, seen] = multinomial(coins, sample.size, counts[seen] / sample.size, rows)
        return stack

    return Family.fit(oracle, (resampled(min(step, total - done)) for done in range(0, total, step)))


def hanneke_quarters(size: int) -> list[int]:
    """q = ⌊|S|/4⌋ at each level of Hanneke's recursion."""
    quarters = []
    while size > 3:
        quarters.append(size // 4)
        size -= 3 * quarters[-1]
    return quarters


def hanneke(sample: Sample, oracle: Oracle) -> Family:
    """Hanneke 2016: recurse three times on S₀, each time adding two of the three runs after it."""
    size, levels = sample.size, []
    for quarter in hanneke_quarters(size):
        size -= 3 * quarter
        runs = sample.runs(size + quarter * np.arange(3), quarter)
        levels.append(sample.join(runs[[1, 0, 0]], runs[[2, 2, 1]]))
    return Family.fit(oracle, _products(sample, sample.runs(np.zeros(1, np.int64), size), levels))


def _products(sample: Sample, stack: Array, levels: list[Array]) -> Iterator[Array]:
    """Each row of the stack, joined with one row of each level, in every way."""
    if not levels:
        yield stack
        return
    total, step = 3 * len(stack), rows_per_chunk(sample.width(sample.size))
    for first in range(0, total, step):
        row, choice = np.divmod(np.arange(first, min(first + step, total)), 3)
        yield from _products(sample, sample.join(stack[row], levels[0][choice]), levels[1:])

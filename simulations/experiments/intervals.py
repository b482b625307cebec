"""Exact intervals: each covers the true value with at least the stated confidence, for any distribution."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from scipy.special import bdtr, betaincinv

from simulations.experiments.record import CONFIDENCE

TAIL = (1 - CONFIDENCE) / 2
Estimate = tuple[float, tuple[float, float]]


def frequency(hits: int, trials: int) -> Estimate:
    """A chance, with Clopper and Pearson's interval."""
    low = betaincinv(hits, trials - hits + 1, TAIL) if hits else 0
    high = betaincinv(hits + 1, trials - hits, 1 - TAIL) if hits < trials else 1
    return hits / trials, (float(low), float(high))


def quantile(values: Sequence[float], level: float, ceiling: float) -> Estimate:
    """The least q with P[value ≤ q] ≥ level, between two order statistics. Values lie in [0, ceiling]."""
    trials = len(values)
    ordered = [0.0, *sorted(values), ceiling]
    at_most = bdtr(np.arange(trials + 1), trials, level)
    low, high = np.count_nonzero(at_most <= TAIL), np.count_nonzero(at_most < 1 - TAIL) + 1
    rank = min(max(ceil(level * trials), 1), trials)
    return ordered[rank], (ordered[low], ordered[high])

"""The number of voters t."""

from fractions import Fraction
from math import ceil

from constants.expr import ln
from constants.reading import Reading
from constants.scheme import Scheme
from constants.symbols import V, d, delta, k_t, m

# The paper's t, where m is the size of the learner's whole sample. Any t ≥ 1 does when this is less.
INSIDE_LOGARITHM = 2 * m / (delta * (d + ln(k_t / delta)))
VOTERS = V * ln(INSIDE_LOGARITHM)


def voter_count(scheme: Scheme, m: int, d: int, delta: Fraction | float) -> int | None:
    """How many voters each family draws, or None when the whole family votes."""
    if scheme.voters is None:
        return None
    return max(1, ceil(Reading(scheme, "own").value_of(VOTERS, m=m, d=d, delta=Fraction(delta))))

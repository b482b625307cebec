"""A counterexample that is easier to check by hand than the one first found."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import ceil, floor

from flint import arb

from certify.prover.problem import Problem
from constants.exact import Undecided, as_fraction, evaluate
from constants.expr import Expr, num

PLAIN = tuple(map(num, "1 2 1/2 0 -1 3 10 1/10 4 5 1/4 1/3 3/4 2/3 3/2 -2 -1/2 100 1/100".split()))  # noqa: SIM905
POWERS = (1, 2, 3, 4, 6, 9, 12, 20, 50, 100, 1000)
# The number of nodes that may be evaluated in all, which takes a few milliseconds.
BUDGET = 2500


def simpler(
    problem: Problem, point: Mapping[str, Expr], refutes: Callable[[dict[str, Expr]], bool]
) -> dict[str, Expr]:
    """Move one variable at a time to a plainer value at which the point still `refutes` the claim."""
    tries = BUDGET // sum(1 for part in (problem.claim, *problem.assumptions) for _ in part.subtrees())
    best, tried = dict(sorted(point.items())), set[tuple[Expr, ...]]()
    # A variable may be free to move only once a later one has.
    for name in 2 * list(best):
        for value in () if best[name] in PLAIN else _plainer(best[name]):
            trial = {**best, name: value}
            if (key := tuple(trial.values())) in tried or (
                name in problem.integers and value.leaf.denominator > 1
            ):
                continue
            if len(tried) >= tries:
                return best
            tried.add(key)
            if refutes(trial):
                best = trial
                break
    return best


def _plainer(value: Expr) -> Iterator[Expr]:
    """Plain numbers, powers of ten on the way from 1 to the value, and then the value to a few figures."""
    yield from PLAIN
    try:
        ball = arb(evaluate(value))
    except Undecided:
        return
    if not abs(ball) > 0:
        return
    magnitude, sign = float(abs(ball).log() / arb(10).log()), 1 if ball > 0 else -1
    for power in POWERS:
        if power <= abs(magnitude):
            yield num(sign * Fraction(10) ** (power if magnitude > 0 else -power))
    for figures in (1, 2, 3, 4, 6) if abs(magnitude) < POWERS[-1] else ():
        unit = Fraction(10) ** (floor(magnitude) + 1 - figures)
        near = (num(rounded(as_fraction(ball) / unit) * unit) for rounded in (floor, ceil))
        yield from (other for other in near if len(str(other)) < len(str(value)))

"""The bounds that the lemmas prove and the experiments measure against."""

from constants.expr import Expr, Operand, e, ln, maximum, minimum, sqrt, symbols
from constants.symbols import (
    A,
    B,
    C,
    Gamma1,
    Gamma1_best,
    Gamma2,
    Gamma2_best,
    Q,
    Q_family,
    a,
    c,
    c1,
    c2,
    d,
    delta,
    g0,
    g1,
    g2,
    lam_best,
    lead,
    m,
    mu,
    r,
    s,
    tau,
    w,
    x,
)

L_D, L_S, c_hlz, Y = symbols("L_D L_S c_hlz Y")


def unit(size: Operand, level: Expr = delta) -> Expr:
    """(d + ln(e/δ))/n: the paper's u(δ, n) without its factor C."""
    return (d + ln(e / level)) / size


def stretch(shares: Operand) -> Expr:
    """λ(k): the most that the unit grows by when δ becomes δ/k."""
    return 1 + ln(shares) / 2


def three_terms(first: Operand, second: Operand, third: Operand, v: Expr = w) -> Expr:
    return first * tau + second * sqrt(tau * v) + third * v


def square(first: Operand, second: Operand, v: Expr = w) -> Expr:
    """A bound of order τ + v, in the form whose root is simple."""
    return (sqrt(first * tau) + second * sqrt(v)) ** 2


def region_spread(mass: Expr, v: Expr, slack: Expr) -> Expr:
    """Uniform convergence inside a region, weighted by the region's mass."""
    return sqrt(C * mass * v / (1 - slack))


def region_any(rate: Expr, spread: Expr, v: Expr, slack: Expr) -> Expr:
    """The region lemma for any hypothesis, whose mistakes on the sample are a share `rate` of it."""
    return maximum(2 * v / slack**2, rate / (1 - slack) + spread)


def region_erm(rival: Expr, spread: Expr, v: Expr, slack: Expr) -> Expr:
    """The region lemma for ERM inside the region, against a rival's error there."""
    return maximum(2 * v / slack**2, rival + 2 * spread)


def voter_on_region(mass: Expr, v: Expr, slack: Expr) -> Expr:
    """The region lemma for a voter of one block, on that block's m/s kept points."""
    return region_any(x, region_spread(mass, s * v, slack), s * v, slack)


def induction_bound(root: Expr, last: Expr) -> Expr:
    """Theorem C.4's bound, with `root` for c1 and `last` for c2."""
    return a * x + sqrt(root * a * x * (C * w)) + last * (C * w)


# C.3, where w ≥ ln(1/δ)/n.
BERNSTEIN_UPPER = L_D + sqrt(2 * L_D * w) + 2 * w / 3
BERNSTEIN_LOWER = L_S + sqrt(2 * L_S * w) + 4 * w

# From here on w ≥ unit(the sample's size).
UNIFORM = sqrt(C * w)
ERM = tau + 2 * UNIFORM
BEST_ON_LEAVES = (tau + sqrt(2 * tau * (B * w)) + 2 * (B * w) / 3) / (1 - 1 / r)
INDUCTION = induction_bound(c1, c2)
SQUARE_INDUCTION = (sqrt(a * x) + sqrt(c * (C * w))) ** 2
FAMILY = square(A, Q_family)
DRAWN = square(A, Q) + mu
MARGIN = three_terms(g0, g1, g2)
FINAL = three_terms(lead, Gamma1, Gamma2)
TRIMMED_GAMMAS = sqrt(2) * Gamma1, 2 * Gamma2
EVERY_SIZE = three_terms(lead, *TRIMMED_GAMMAS)

# Theorem 1.1, where Y ≥ ln⁵(⌊m/3⌋/d) and c_hlz is the constant of Hanneke, Larsen and Zhivotovskiy.
BEST_OF_BOTH_SMALL_ERROR = three_terms(lead, Gamma1_best, Gamma2_best)
BEST_OF_BOTH_LARGE_ERROR = (
    tau + (c_hlz + 6) * sqrt(tau * (4 * lam_best * w)) + (7 * c_hlz + 9) * Y * (4 * lam_best * w)
)
BEST_OF_BOTH = minimum(BEST_OF_BOTH_SMALL_ERROR, BEST_OF_BOTH_LARGE_ERROR)


def at_size(bound: Expr) -> Expr:
    """`bound` at its least w, as an expression in m, d and δ."""
    return bound.subs({"w": unit(m)})

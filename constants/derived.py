"""Every derived constant, as an exact function of the scheme."""

from functools import cache

from constants import symbols as z
from constants.bounds import TRIMMED_GAMMAS, stretch
from constants.expr import Expr, num, sqrt
from constants.symbols import B, C, M, R, a, alpha, beta, c, c1, c2, eta, eta_in, f, f_tie, g0, k, lam, r, s
from constants.table import Constant, Route, Table, at_least, equal, exactly

# The least whole C that the cited Rademacher bound supports; Lemma C.6 derives it.
PROVED_C = 3601

PARAMETERS = {
    "B": "blocks in each split",
    "r": "1/ρ, a block's size over its active part's",
    "alpha": "the whole family's threshold",
    "beta": "the drawn voters' threshold",
    "eta": "Chernoff's slack at the top level",
    "eta_in": "Chernoff's slack inside the induction",
    "m_split": "the least size that is split",
    "f": "a family's share of the sample",
    "f_tie": "the tie-breaker's share of the sample",
    "V": "voters for each unit of the logarithm in t",
    "C": "the constant of uniform convergence",
}
SCHEME_RANGES = (
    *(B >= 3, r >= 2, alpha > 0, B * alpha > 1, alpha <= beta, beta > 0),
    *(alpha <= num("1/2"), beta <= num("1/2"), eta > 0, eta < 1, eta_in > 0, eta_in < 1),
    *(z.m_split >= 6, f > 0, f_tie > 0, z.V >= 1, R >= 6),
)
AT_LEAST_ONE = (z.k, z.k_t, z.k_in, z.k_family, z.k_learn, z.k_hold, z.lead, lam)

KEPT_SHARE = 1 - 1 / r
EXACT_K = B * (B - 1) / (B * alpha - 1)
GROWTH = z.K**2 * R * lam * s / (1 - eta_in)
SPLIT = [
    equal(R, "a parent's size over its child's", B * r),
    equal(s, "a parent's size over a block's kept part", B / KEPT_SHARE),
]
LEADING = exactly(g0, "the price of Chernoff's slack and of the active points", 1 / ((1 - eta) * KEPT_SHARE))


def _induction(gain: Expr, events: Expr) -> list[Constant]:
    return [
        exactly(z.k_in, "events in one level of the induction, each child counted once", events),
        at_least(lam, "growth of u from δ to δ/k_in", stretch(z.k_in)),
        exactly(a, "coefficient of h*'s sample error in the induction", gain / (1 - eta_in)),
    ]


def induction_floors(gain: Expr) -> dict[str, Expr]:
    """What small regions and the base case ask of the induction's last constant."""
    return {"small_regions": 2 * gain * s * lam / (C * eta_in**2), "base": z.m_split / (2 * C)}


def _paper_family() -> list[Constant]:
    """C.5, C.4, C.1 and C.2. The formulas for c1 and c2 solve C.4's two closing conditions."""
    return [
        exactly(z.K, "the factor of Lemma C.5", EXACT_K),
        *_induction(z.K, B * (2 * B - 1)),
        at_least(M, "growth of the bound in one level", GROWTH),
        at_least(c1, "the paper's c_b", (M / 4 + sqrt(M**2 / 16 + M)) ** 2),
        at_least(
            c2,
            "the paper's c_c",
            (M * lam + sqrt((M * lam) ** 2 + 2 * M * lam * sqrt(c1))) / 2,
            **induction_floors(z.K),
        ),
        at_least(z.c1_termwise, "a c1 that serves if squares are compared term by term", M),
        at_least(z.c2_termwise, "and its c2", M * lam, **induction_floors(z.K)),
        at_least(c, "C.4's constant when its bound is written as a square", c1 / 4, last_term=c2),
        exactly(z.k_family, "events in C.1", B + 1),
        at_least(z.lam_family, "growth of u from δ to δ/k_family", stretch(z.k_family)),
        exactly(z.A, "coefficient of τ for one family", a / KEPT_SHARE),
        at_least(
            z.Q_family,
            "lower-order constant of C.1",
            sqrt(2 * z.A * B * z.lam_family / 3) + sqrt(c * C * z.lam_family),
            base=sqrt(z.m_split / 2),
        ),
        at_least(z.c_family, "the universal constant of C.1", z.A + z.Q_family**2),
        at_least(z.lam_half, "growth of u from δ to δ/2", stretch(2)),
        at_least(z.Q, "lower-order constant of C.2", z.Q_family * sqrt(z.lam_half)),
        at_least(z.c_drawn, "the universal constant of C.2", z.A + z.Q**2 + 1),
    ]


def _on_region(root: Expr, last: Expr, what: str, first: Expr, second: Expr) -> list[Constant]:
    """The lower-order terms of a voter's error on a region of mass at most (√(first·τ) + second·√w)²."""
    spread = sqrt(C * s / (1 - eta))
    return [
        at_least(root, f"coefficient of √(τw) for {what}", g0 * sqrt(2 * B) + spread * sqrt(first)),
        at_least(
            last,
            f"coefficient of w for {what}",
            2 * B * g0 / 3 + spread * second,
            small_regions=2 * s / eta**2,
            base=z.m_split / 2,
        ),
    ]


def _own_family() -> list[Constant]:
    """Leave one block out, its induction, and the margin G."""
    fan = (B - 1) * R
    return [
        exactly(z.K_out, "the factor of leave one block out", 1 / (alpha - 1 / B)),
        *_induction(z.K_out, 3 * B),
        at_least(
            c,
            "lower-order constant of the induction",
            z.K_out**2 * lam**2 * fan * s / (1 - eta_in),
            **induction_floors(z.K_out),
        ),
        exactly(z.A_out, "coefficient of τ for the other blocks' region", fan * a / KEPT_SHARE),
        at_least(z.Q_out, "its lower-order constant", sqrt(2 * z.A_out * B / 3) + sqrt(fan * c * C)),
        *_on_region(z.g1, z.g2, "the margin G", z.A_out, z.Q_out),
        exactly(z.A, "coefficient of τ for one family", z.K_out * g0),
        at_least(
            z.Q,
            "lower-order constant for one family",
            sqrt(z.K_out * z.g2),
            cross_term=z.K_out * z.g1 / (2 * sqrt(z.A)),
        ),
    ]


def _top_level(events: Expr | int, inside_t: Expr | int, sampled: bool = True) -> list[Constant]:
    return [
        exactly(k, "events at the top level", events),
        at_least(z.Lam, "growth of u from δ to δ/k", stretch(k)),
        *(
            [
                exactly(z.k_t, "the k inside the logarithm of t", inside_t),
                exactly(z.leftover, "the mass that the paper's t leaves, over (d + ln(k_t/δ))/m", k),
            ]
            if sampled
            else []
        ),
    ]


def _tie_breaker(first: Expr, second: Expr) -> list[Constant]:
    spread = 2 * sqrt(C * (f / f_tie) / (1 - eta))
    return [
        exactly(z.A_tie, "coefficient of τ for the tie region's mass", first),
        at_least(z.Q_tie, "its lower-order constant", second),
        at_least(z.e1, "coefficient of √(τw) for the tie-breaker", spread * sqrt(z.A_tie)),
        at_least(
            z.e2,
            "coefficient of w for the tie-breaker",
            spread * z.Q_tie,
            small_regions=2 * (f / f_tie) / eta**2,
        ),
    ]


def _final(lead: Expr, root: Expr, last: Expr) -> list[Constant]:
    return [
        exactly(z.lead, "coefficient of τ", lead),
        at_least(z.Gamma1, "coefficient of √(τ(d + ln(e/δ))/m)", root * sqrt(z.Lam / f)),
        at_least(z.Gamma2, "coefficient of (d + ln(e/δ))/m", last * (z.Lam / f)),
    ]


Q_DRAWN = at_least(z.Q_drawn, "lower-order constant for the drawn voters", z.Q + sqrt(z.leftover * f))


def _vote(route: Route) -> list[Constant]:
    if route == "paper":
        return [*_top_level(1, 1), Q_DRAWN, *_final(z.A, 2 * sqrt(z.A) * z.Q_drawn, z.Q_drawn**2)]
    return [*_top_level(4 * B + 1, 1), *_final(z.K_out * g0, z.K_out * z.g1, z.K_out * z.g2 + z.leftover * f)]


def _tie_break(route: Route) -> list[Constant]:
    root, last = TRIMMED_GAMMAS
    return [
        *_top_level(3 * B + 5 if route == "paper" else 11 * B + 4, 3 * B + 5),
        Q_DRAWN,
        *_on_region(z.h1, z.h2, "two confident families", z.A, z.Q_drawn),
        *_tie_breaker(2 * z.A, sqrt(2) * z.Q_drawn),
        *_final(1 + g0 / (1 - beta), z.h1 / (1 - beta) + z.e1, z.h2 / (1 - beta) + z.e2),
        exactly(z.k_learn, "Theorem 1.1 runs each learner at δ/k_learn", 4),
        exactly(z.k_hold, "and each hold-out estimate at δ/k_hold", 8),
        at_least(z.lam_best, "growth of u in Theorem 1.1", stretch(z.k_hold), learners=stretch(z.k_learn)),
        at_least(
            z.Q_best, "every-size's bound as a square", sqrt(last), cross_term=root / (2 * sqrt(z.lead))
        ),
        at_least(z.Gamma1_best, "Γ₁ of Theorem 1.1", (root + 6 * sqrt(z.lead)) * sqrt(4 * z.lam_best)),
        at_least(z.Gamma2_best, "Γ₂ of Theorem 1.1", (last + 6 * z.Q_best + 9) * (4 * z.lam_best)),
    ]


def _gated(sampled: bool) -> list[Constant]:
    misled = z.leftover * f
    events = 4 * B + (3 if sampled else 2)
    last = z.kappa * z.g2 + z.e2
    return [
        *_top_level(events, events, sampled),
        exactly(
            z.kappa,
            "the gated vote's error for each unit of margin",
            alpha / (alpha - 1 / B),
            confident=1 / (1 - beta - (beta - alpha) - 1 / B),
        ),
        *_tie_breaker(z.A, z.Q + sqrt(misled) if sampled else z.Q),
        *_final(z.kappa * g0, z.kappa * z.g1 + z.e1, last + misled if sampled else last),
    ]


@cache
def table_for(learner: str, route: Route, sampled: bool = True, proved_c: bool = True) -> Table:
    """The constants of `learner` by `route`. The paper's route stops at C.2 for the gated vote."""
    rows = [*SPLIT, LEADING, *(_paper_family() if route == "paper" else _own_family())]
    if learner == "vote":
        rows += _vote(route)
    elif learner == "tie-break":
        rows += _tie_break(route)
    elif route == "own":
        rows += _gated(sampled)
    signs = (row.symbol >= 1 if row.symbol in AT_LEAST_ONE else row.symbol > 0 for row in rows)
    ranges = (*SCHEME_RANGES, C >= (PROVED_C if proved_c else 1), *signs)
    return Table(PARAMETERS, {row.name: row for row in rows}, ranges)

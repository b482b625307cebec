"""Theorem 1.1: train two learners on a third of the sample each, and keep the better on the last third."""

from certify.calculus import Proof, Step, trusted
from certify.lemmas.library import Library
from certify.lemmas.setting import Letters, assume_unit, best_error, share_out
from certify.lemmas.top_level import v
from constants.bounds import (
    BEST_OF_BOTH,
    BEST_OF_BOTH_LARGE_ERROR,
    BEST_OF_BOTH_SMALL_ERROR,
    Y,
    c_hlz,
    square,
    unit,
)
from constants.expr import Expr, all_of, any_of, e, eq, ln, sqrt
from constants.symbols import (
    Gamma1_best,
    Gamma2_best,
    Q_best,
    d,
    delta,
    k_hold,
    k_learn,
    lam_best,
    lead,
    m,
    n,
    w,
)

# What the tie-break learner asks of its own part of the sample.
TRAINING = ("trimmed-n1", "trimmed-n2", "a-tie-point", "voters")


def best_of_both(paper: Library) -> Proof:
    proof = paper.start("1.1")
    tau = best_error(proof)
    L = proof.probability("L", "the error of the classifier that is kept", on="S")
    L_tie = proof.probability("L_tie", "the tie-break learner's error", on="S/first")
    L_hlz = proof.probability(
        "L_hlz", "the error of Hanneke, Larsen and Zhivotovskiy's learner", on="S/second"
    )
    S_tie = proof.probability("S_tie", "the first one's error on the hold-out", on="S")
    S_hlz = proof.probability("S_hlz", "the second one's", on="S")
    proof.quantity("c_hlz", "the second learner's universal constant")
    of_unit = assume_unit(proof)
    proof.assume("thirds", n >= m / 4)
    at: Letters = {"delta": delta / k_learn}
    for fact in paper["every-size"].hypotheses:
        if fact.name in TRAINING:
            proof.assume(fact.name, fact.claim.subs({"m": n, **at}))
    proof.assume("other-learner", c_hlz >= 1, n >= e * d)
    logs = proof.assume("logarithm", Y >= ln(n / d) ** 5, Y >= 1)

    proof.let(v, 4 * lam_best * w, known=v > 0)
    units = {}
    for name, shares in (("learn", k_learn), ("hold", k_hold)):
        shared = share_out(proof, paper, of_unit, shares, lam_best, f"share-{name}")
        claim = all_of(v >= unit(n, delta / shares), n > 0, delta / shares > 0, delta / shares < 1)
        units[name] = proof.derive(f"unit-{name}", claim, [shared, v])

    first = proof.use(
        "tie-break", paper["every-size"], [units["learn"]], on="S/first", L=L_tie, m=n, w=v, **at
    )
    cited = proof.use("cited", trusted.DISAGREEING_EXPERTS, [units["learn"]], on="S/second", L=L_hlz, **at)
    width = (d + ln(1 / (delta / k_learn))) / n
    narrow = proof.derive("width", all_of(width > 0, width <= v), [units["learn"]])
    second = proof.derive("other", L_hlz <= tau + c_hlz * (sqrt(tau * v) + Y * v), [cited, narrow, logs])

    estimates = [
        *_hold_out(proof, paper, units["hold"], L_tie, S_tie),
        *_hold_out(proof, paper, units["hold"], L_hlz, S_hlz),
    ]
    choice = proof.argue(
        "choice",
        any_of(all_of(eq(L, L_tie), S_tie <= S_hlz), all_of(eq(L, L_hlz), S_hlz <= S_tie)),
        because="The classifier with fewer mistakes on the hold-out is kept.",
        exercised_by="1.1.choice",
    )
    near = {rival: L <= rival + 6 * sqrt(rival * v) + 9 * v for rival in (L_tie, L_hlz)}
    near_tie = proof.derive("near-tie-break", near[L_tie], [choice, estimates[0], estimates[3]])
    near_other = proof.derive("near-other", near[L_hlz], [choice, estimates[2], estimates[1]])

    rooted = proof.derive("tie-break-square", L_tie <= square(lead, Q_best, v), [first, Q_best])
    small_error = proof.derive(
        "small-error", L <= BEST_OF_BOTH_SMALL_ERROR, [near_tie, first, rooted, v, Gamma1_best, Gamma2_best]
    )
    other_rooted = proof.derive("other-square", L_hlz <= (sqrt(tau) + c_hlz * Y * sqrt(v)) ** 2, [second])
    large_error = proof.derive(
        "large-error", L <= BEST_OF_BOTH_LARGE_ERROR, [near_other, second, other_rooted, v]
    )
    proof.conclude(proof.derive("bound", L <= BEST_OF_BOTH, [small_error, large_error]), failure=delta)
    return proof


def _hold_out(proof: Proof, paper: Library, of_unit: Step, true: Expr, held: Expr) -> tuple[Step, Step]:
    """Both sides of Lemma C.3 for one classifier, each as a square."""
    name = true.leaf.removeprefix("L_")
    at: Letters = {"L_D": true, "L_S": held, "delta": delta / k_hold, "w": v}
    upper = proof.use(f"upper-{name}", paper["C.3", "upper"], [of_unit], on="S/third", **at)
    lower = proof.use(f"lower-{name}", paper["C.3", "lower"], [of_unit], on="S/third", **at)
    return (
        proof.derive(f"held-{name}", held <= (sqrt(true) + sqrt(v)) ** 2, [upper]),
        proof.derive(f"true-{name}", true <= (sqrt(held) + 2 * sqrt(v)) ** 2, [lower]),
    )

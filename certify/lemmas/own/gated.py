"""The gated vote: one family votes where it is sure, and ERM on the unsure points decides the rest.

Every voter lies in the class, so that ERM does as well there as the family's average. The lead is
κ/((1 − η)(1 − ρ)), which tends to 1.
"""

from certify.calculus import Fact, Proof
from certify.lemmas.library import Library
from certify.lemmas.own.leave_one_out import margin_of
from certify.lemmas.setting import family_error
from certify.lemmas.top_level import LEVEL, begin, count_voters, finish, tie_breaker, unit_for, v
from constants.bounds import square
from constants.expr import Expr, all_of, any_of, eq
from constants.symbols import A_tie, K_out, Q_tie, alpha, beta, kappa, n


def gated(paper: Library) -> Proof:
    proof = paper.start("gated")
    shared = begin(proof, paper, n, tie=True)
    of_unit = unit_for(proof, shared, n)
    whole = proof.probability("a_bar", "the share of the whole family that errs at z", on="S", pointwise=True)
    errs, margin, _ = margin_of(proof, whole)
    family_error(proof)

    # With drawn voters, each pointwise bound also pays for the points where the draw misleads.
    voted, family_side = whole, ("S",)
    gate_bound, error_bound = K_out * margin, kappa * margin
    unfold: list[Fact | Expr] = [margin, errs]
    misled_mass: list[Fact | Expr] = []
    if paper.reading.scheme.voters is not None:
        family_side += ("draw",)
        voted = proof.probability(
            "a_hat", "the share of the drawn voters that err at z", on=family_side, pointwise=True
        )
        misled = proof.indicator("misled", abs(voted - whole) > beta - alpha)
        proof.mean("Misled", "the mass on which the draw misleads", of=misled)
        voters = count_voters(proof, shared)
        close = proof.use("draw", paper["draw-close"], [of_unit, voters.enough], on="draw", delta=LEVEL)
        gate_bound, error_bound = gate_bound + misled, error_bound + misled
        unfold.append(misled)
        misled_mass = [close, voters.small]

    everything = (*family_side, "S_tie")
    wrong = proof.probability("wrong", "1 where the classifier errs", on=everything, pointwise=True)
    tie_errs = proof.probability("tie_errs", "1 where the tie-breaker errs", on=everything, pointwise=True)
    unsure = proof.indicator("unsure", all_of(voted >= beta, voted <= 1 - beta))
    tie = proof.inside("tie", tie_errs, unsure)
    soft = proof.inside("soft", whole, unsure)
    L = proof.mean("L", "the error of the gated vote", of=wrong)
    p = proof.mean("p", "the mass of the gate U, where no label has more than 1 − β of the votes", of=unsure)
    tie_error = proof.mean("Tie", "the tie-breaker's error inside U", of=tie)
    average = proof.mean("Soft", "the whole family's average error inside U", of=soft)
    rival = proof.probability("rival", "the error inside U of the family's best voter there", on=family_side)

    rule = proof.argue(
        "rule",
        any_of(eq(wrong, 0), all_of(eq(unsure, 0), voted > 1 - beta), all_of(eq(unsure, 1), eq(tie_errs, 1))),
        because="The classifier follows the vote outside U and the tie-breaker inside. U does not depend on the label.",
        exercised_by="gated.rule",
    )
    says = "For every profile of votes."
    pointwise = proof.derive(
        "pointwise", wrong - tie + soft <= error_bound, [rule, tie, soft, unsure, *unfold, kappa], says=says
    )
    gate = proof.derive("gate", unsure <= gate_bound, [unsure, *unfold, K_out], says=says)
    best = proof.argue(
        "best-voter",
        rival <= average,
        because="Some voter errs inside U no more than the family's average, and every voter lies in the class.",
        exercised_by="gated.best-voter",
    )

    bound = proof.use("margin", paper["margin"], [of_unit], on="S", m=n, delta=LEVEL, w=v)
    gate_mass = [proof.lift("gate-integrated", gate), bound, *misled_mass, A_tie, Q_tie]
    small = proof.derive("gate-mass", p <= square(A_tie, Q_tie, v), gate_mass)
    broken = tie_breaker(proof, paper, shared, small, p, tie_error, rival)
    return finish(proof, paper, L, [proof.lift("integrated", pointwise), broken, best, bound, *misled_mass])

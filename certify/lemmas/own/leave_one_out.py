"""Leave one block out: the family's margin is covered by each block's errors where another block fails.

It takes the place of Lemma C.5, with a factor that is B − 1 times smaller.
"""

from certify.calculus import Proof
from certify.lemmas.library import Library
from certify.lemmas.one_level import vote_profile
from constants.expr import Expr, all_of
from constants.symbols import B, K_out, alpha

MARGIN = "the mean of ā − 1/B where the family's share ā reaches α, and of 0 elsewhere"


def margin_of(proof: Proof, whole: Expr) -> tuple[Expr, Expr, Expr]:
    """The indicator that the family errs at z, its margin there, and G, the margin's mean."""
    errs = proof.indicator("errs", whole >= alpha)
    margin = proof.inside("margin", whole - 1 / B, errs)
    return errs, margin, proof.mean("G", MARGIN, of=margin)


def leave_one_out(paper: Library) -> Proof:
    proof = paper.start("leave-one-out")
    meaning = "the average over j of a_j where another block's share reaches α, and 0 elsewhere"
    whole, covered, profile = vote_profile(proof, "covered", meaning, B, "leave-one-out.profile")
    errs, margin, G = margin_of(proof, whole)
    L = proof.mean("L_alpha", "the mass on which at least α of the whole family errs", of=errs)
    mean_covered = proof.mean("Covered", "the mean of that average over z", of=covered)
    q_max = proof.probability(
        "q_max", "the most that a voter errs where another block's share reaches α", on="S"
    )

    cover = proof.derive(
        "cover", margin <= covered, [profile, margin, errs], says="For every profile of votes."
    )
    gain = proof.derive("gain", errs <= K_out * margin, [margin, errs, K_out])
    worst = proof.argue(
        "worst-voter",
        mean_covered <= q_max,
        because="An average over blocks and voters is at most its largest term.",
        exercised_by="leave-one-out.worst-voter",
    )
    gained = proof.lift("gain-integrated", gain)
    using = [proof.lift("cover-integrated", cover), gained, worst]
    proof.conclude(proof.derive("bound", all_of(L <= K_out * G, G <= q_max), using))
    proof.conclude(gained, name="gain")
    return proof

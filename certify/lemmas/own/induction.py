"""The induction by leave one block out: the family errs on mass at most (√(a·x) + √(c·u))², where u = C·w.

In this form the root of a child's bound is a sum, so a level closes with no loss in a.
"""

from certify.calculus import Proof, Step
from certify.lemmas.library import Library
from certify.lemmas.own.leave_one_out import MARGIN
from certify.lemmas.own.level import climb_level
from certify.lemmas.recursion import Children, induct
from constants.bounds import SQUARE_INDUCTION, region_spread
from constants.expr import sqrt, var
from constants.symbols import C, K_out, a, c, delta, eta_in, k_in, lam, s, w, x


def induction(paper: Library) -> Proof:
    proof = paper.start("own-induction")
    proof.probability("G", MARGIN, on="S")
    u = C * w

    def climb(child: Children, shared: Step) -> Step:
        level = climb_level(proof, paper, child, shared, delta / k_in, lam * w, eta_in)
        spread = proof.derive(
            "spread",
            K_out * region_spread(level.outside, s * (lam * w), eta_in) <= sqrt(a * x) * sqrt(c * u) + c * u,
            [level.mass, c],
        )
        block = proof.derive("block", K_out * level.q <= SQUARE_INDUCTION, [level.region, spread, a, c])
        worst = proof.everywhere("every-block", block)
        return proof.derive("step", var("L_alpha") <= SQUARE_INDUCTION, [level.one_level, worst])

    induct(proof, paper, SQUARE_INDUCTION, c, climb)
    return proof

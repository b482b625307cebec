"""Theorem C.4 with a far smaller c1: square both sides of the closing step, and compare term by term.

The paper first makes the child's bound linear, which costs a second factor of the growth M in c1.
"""

from certify.calculus import Proof, Step
from certify.lemmas.induction import by_pairs, u
from certify.lemmas.library import Library
from certify.lemmas.recursion import Children
from constants.derived import GROWTH
from constants.expr import all_of, sqrt
from constants.symbols import R, a, c1_termwise, c2_termwise, lam, x


def termwise(paper: Library) -> Proof:
    proof = paper.start("C.4-termwise")

    def close(child: Children) -> list[Step]:
        grown = proof.derive(
            "child-grown",
            child.mass <= R * (a * x + lam * (sqrt(c1_termwise * a * x * u) + c2_termwise * u)),
            [child.bound, child.shrink],
        )
        closing = all_of(GROWTH <= c1_termwise, GROWTH * lam <= c2_termwise)
        return [grown, proof.require("closing", closing, says="Each term absorbs its own growth.")]

    by_pairs(proof, paper, c1_termwise, c2_termwise, close)
    return proof

"""Theorem D.1's own argument, fed by the margin in place of C.4, C.1 and C.2. The lead is the same."""

from certify.calculus import Proof
from certify.lemmas.library import Library
from certify.lemmas.tie_break import two_families


def tie_break(paper: Library) -> Proof:
    return two_families(paper.start("tie-break"), paper, paper["own-drawn"])

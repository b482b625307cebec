"""How many sequences the split returns."""

from certify.calculus import Proof
from certify.lemmas.library import Library
from constants.expr import all_of, eq, floor, num
from constants.symbols import B


def leaves(paper: Library) -> Proof:
    """l levels of B calls each return B^l sequences."""
    proof = paper.start("leaves")
    (levels,) = proof.integer("l")
    count = proof.quantity("leaves", "the sequences that l levels of the split return")
    child = proof.quantity("leaves_child", "the sequences that one of its calls returns")
    proof.assume("levels", levels >= 0)
    claim = eq(count, B**levels)
    hypothesis = proof.induction(claim, on=levels)

    with proof.case("unsplit", levels < 1):
        one = proof.argue(
            "one",
            eq(count, 1),
            because="A sample that is not split is one sequence.",
            exercised_by="split.leaves",
        )
        base = proof.derive("base", claim, [one])
    with proof.case("split", levels >= 1):
        calls = proof.argue(
            "calls",
            eq(count, B * child),
            because="The split joins the lists of B calls on equally many points.",
            exercised_by="split.leaves",
        )
        below = proof.use("child", hypothesis, l=levels - 1, leaves=child)
        step = proof.derive("step", claim, [calls, below])
    proof.conclude(proof.derive("all-levels", claim, [base, step]))
    return proof


def appendix_count(paper: Library) -> Proof:
    """Algorithm 2 on m = 3^j points has ⌊j/6⌋ levels, and so at least m^0.22 leaves."""
    proof = paper.start("A", constants=False)
    (j,) = proof.integer("j")
    proof.assume("splits", j >= 6)
    count, m = 27 ** floor(j / 6), 3**j

    proof.conclude(
        proof.derive("count", all_of(count >= m ** num("1/4"), m ** num("1/4") >= m ** num("0.22")))
    )
    return proof

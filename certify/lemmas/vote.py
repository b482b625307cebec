"""§3.1: the plain majority of t drawn voters."""

from certify.calculus import Proof, Step
from certify.lemmas.library import Library
from certify.lemmas.top_level import begin, count_voters, drawn_mass, finish, unit_for
from constants.expr import Expr, implies, num
from constants.symbols import beta, n


def majority(proof: Proof) -> tuple[Expr, Expr, Step]:
    """The majority's error, the mass on which β of its voters err, and the step that compares them."""
    drawn = proof.probability(
        "a_hat", "the share of the drawn voters that err at z", on=("S", "draw"), pointwise=True
    )
    wrong = proof.probability("wrong", "1 where the majority errs", on=("S", "draw"), pointwise=True)
    reaches = proof.indicator("reaches", drawn >= beta)
    L = proof.mean("L", "the error of the majority", of=wrong)
    L_drawn = proof.mean("L_beta", "the mass on which at least β of the drawn voters err", of=reaches)
    rule = proof.argue(
        "rule",
        implies(wrong > 0, drawn >= num("1/2")),
        because="A majority errs only where at least half of its voters do.",
        exercised_by="3.1.rule",
    )
    return L, L_drawn, proof.lift("integrated", proof.derive("pointwise", wrong <= reaches, [rule, reaches]))


def vote(paper: Library) -> Proof:
    proof = paper.start("3.1")
    shared = begin(proof, paper, n, tie=False)
    voters = count_voters(proof, shared)
    L, L_drawn, outvoted = majority(proof)

    mass = drawn_mass(proof, paper["C.2"], voters, unit_for(proof, shared, n), L_drawn, n, "S")
    return finish(proof, paper, L, [outvoted, mass])

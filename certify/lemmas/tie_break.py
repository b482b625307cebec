"""Theorem D.1: two families vote, and ERM on their region of doubt breaks the ties."""

from certify.calculus import Proof, Statement, Step
from certify.lemmas.library import Library
from certify.lemmas.setting import Letters, leaf_error, voter_error
from certify.lemmas.top_level import LEVEL, begin, count_voters, drawn_mass, finish, tie_breaker, unit_for, v
from constants.bounds import square, three_terms
from constants.expr import Expr, all_of, any_of, eq, symbols
from constants.symbols import A_tie, B, Q_tie, beta, eta, g0, h1, h2, m_split, tau

n1, n2 = symbols("n1 n2")


def tie_break(paper: Library) -> Proof:
    return two_families(paper.start("D.1"), paper, paper["C.2"])


def two_families(proof: Proof, paper: Library, drawn: Statement) -> Proof:
    """The proof, from any bound on the mass where β of a family's `drawn` voters err."""
    shared = begin(proof, paper, n1, n2, tie=True)
    voters = count_voters(proof, shared)
    everything = ("S1", "S2", "S_tie")
    a1 = proof.probability(
        "a1", "the share of the first family's drawn voters that err at z", on="S1", pointwise=True
    )
    a2 = proof.probability("a2", "the share of the second family's", on="S2", pointwise=True)
    wrong = proof.probability("wrong", "1 where the classifier errs", on=everything, pointwise=True)
    tie_errs = proof.probability("tie_errs", "1 where the tie-breaker errs", on=everything, pointwise=True)
    in1, in2 = proof.indicator("in1", a1 >= beta), proof.indicator("in2", a2 >= beta)
    doubt = proof.indicator("doubt", any_of(a1 >= beta, a2 >= beta))
    joint = proof.inside("joint", a1, in2)
    tie = proof.inside("tie", tie_errs, doubt)
    L = proof.mean("L", "the error of the tie-break learner", of=wrong)
    p1 = proof.mean("p1", "the mass on which β of the first family's drawn voters err", of=in1)
    p2 = proof.mean("p2", "the same for the second family", of=in2)
    p = proof.mean("p", "the mass of the region of doubt", of=doubt)
    mean_joint = proof.mean("Joint", "the first family's average error where β of the second err", of=joint)
    tie_error = proof.mean("Tie", "the tie-breaker's error inside the region of doubt", of=tie)
    rival = proof.probability("rival", "h*'s error inside the region of doubt", on=("S1", "S2"))

    rule = proof.argue(
        "rule",
        any_of(
            eq(wrong, 0),
            all_of(a1 >= 1 - beta, a2 >= 1 - beta),
            all_of(eq(tie_errs, 1), any_of(a1 > beta, a2 > beta)),
        ),
        because="The classifier follows two confident families that agree, and the tie-breaker elsewhere.",
        exercised_by="D.1.rule",
    )
    pointwise = proof.derive("two-ways", wrong <= joint / (1 - beta) + tie, [rule, joint, in2, tie, doubt])
    two_ways = proof.lift("integrated", pointwise)

    unit1, unit2 = unit_for(proof, shared, n1), unit_for(proof, shared, n2)
    mass1 = drawn_mass(proof, drawn, voters, unit1, p1, n1, "S1")
    mass2 = drawn_mass(proof, drawn, voters, unit2, p2, n2, "S2")
    confident = _both_confident(proof, paper, unit1, mass2, p2, mean_joint)

    union = proof.lift("union", proof.derive("either", doubt <= in1 + in2, [doubt, in1, in2]))
    small = proof.derive("doubt-mass", p <= square(A_tie, Q_tie, v), [union, mass1, mass2, A_tie, Q_tie])
    broken = tie_breaker(proof, paper, shared, small, p, tie_error, rival)
    part = proof.argue(
        "rival",
        rival <= tau,
        because="h* errs inside a region no more than it errs in all.",
        exercised_by="D.1.rival",
    )
    return finish(proof, paper, L, [two_ways, confident, broken, part])


def _both_confident(
    proof: Proof, paper: Library, of_unit: Step, mass: Step, p2: Expr, mean_joint: Expr
) -> Step:
    """The first way to err: the region lemma in each block of the first family, on the second's region."""
    leaf_error(proof, on="S1")
    q = voter_error(
        proof, "where β of the second family's drawn voters do", on=("S1", "S2"), over=[proof.index("j", B)]
    )
    q_max = proof.largest("q_max", "the largest q, over the first family's blocks", of=q)
    bound = three_terms(g0, h1, h2, v)

    with proof.case("unsplit", n1 < m_split):
        trivial = proof.derive("trivial", mean_joint <= bound, [h2, of_unit], says="The bound is at least 1.")
    with proof.case("split", n1 >= m_split):
        at: Letters = {"m": n1, "delta": LEVEL, "w": v}
        region = proof.use("region", paper["kept"], [of_unit], on="S1/block j/kept", p=p2, slack=eta, **at)
        blocks = proof.use("blocks", paper["blocks"], [of_unit], on="S1", **at)
        voter = proof.derive("voter", q <= bound, [region, blocks, mass, g0, h1, h2])
        worst = proof.argue(
            "worst-voter",
            mean_joint <= q_max,
            because="An average over drawn voters is at most its largest term.",
            exercised_by="D.1.worst-voter",
        )
        averaged = proof.derive(
            "averaged", mean_joint <= bound, [worst, proof.everywhere("every-block", voter)]
        )
    return proof.derive("confident", mean_joint <= bound, [trivial, averaged])

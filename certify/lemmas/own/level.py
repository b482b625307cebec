"""One level of leave one block out, as both the induction and the top level climb it."""

from dataclasses import dataclass

from certify.calculus import Fact, Proof, Step
from certify.lemmas.library import Library
from certify.lemmas.recursion import Children
from certify.lemmas.setting import voter_error
from constants.expr import Expr, sqrt
from constants.symbols import B, C, R, a, c, x


@dataclass(frozen=True)
class Level:
    outside: Expr  # the mass on which a block other than j fails
    mass: Step  # its bound
    q: Expr  # the most that a voter of block j errs there
    region: Step  # its bound
    one_level: Step  # L^α ≤ K_out·G and G ≤ the largest q


def climb_level(
    proof: Proof, paper: Library, child: Children, of_unit: Fact, level: Expr, unit: Expr, slack: Expr
) -> Level:
    """Bound each block's voters on the other blocks' region, with events of chance `level`."""
    child_bound = R * (sqrt(a * x) + sqrt(c * C * unit)) ** 2
    block = proof.index("j", B)
    outside = proof.probability(
        "p_out", "the mass on which a block other than j reaches α", on="S/other blocks", over=[block]
    )
    q = voter_error(proof, "on that region", on="S", over=[block])
    p_max = proof.largest("p_max", "the largest p_i", of=child.mass)
    q_max = proof.largest("q_max", "the largest q", of=q)

    each = proof.derive("child-bound", child.mass <= child_bound, [child.bound, child.shrink])
    largest = proof.everywhere("every-child", each)
    union = proof.argue(
        "union",
        outside <= (B - 1) * p_max,
        because="The region is a union of B − 1 blocks' regions.",
        exercised_by="leave-one-out.union",
    )
    mass = proof.derive("region-mass", outside <= (B - 1) * child_bound, [union, largest])
    says = "Block j's kept points are independent of the other blocks' voters."
    region = proof.use(
        "region",
        paper["kept"],
        [of_unit],
        on="S/block j/kept",
        says=says,
        p=outside,
        delta=level,
        w=unit,
        slack=slack,
    )
    return Level(outside, mass, q, region, proof.use("one-level", paper["leave-one-out"], q_max=q_max))

"""Theorem C.4: the family errs on mass at most a·x + √(c1·a·x·u) + c2·u, where u = C·w."""

from certify.calculus import Proof, Step
from certify.lemmas.library import Library
from certify.lemmas.recursion import Children, induct
from certify.lemmas.setting import voter_error
from constants.bounds import INDUCTION, region_spread
from constants.derived import GROWTH, induction_floors
from constants.expr import all_of, sqrt, var
from constants.symbols import B, C, K, R, a, c1, c2, delta, eta_in, k_in, lam, s, w, x

L = var("L_alpha")
u = C * w
CLOSING = all_of(GROWTH * (1 + sqrt(c1) / 2) <= c1, GROWTH * lam * (c2 + sqrt(c1) / 2) <= c2**2)


def induction(paper: Library) -> Proof:
    proof = paper.start("C.4")

    def climb(child: Children, shared: Step) -> Step:
        p = child.mass
        q = voter_error(
            proof, "where α of block i's voters do", on="S", over=[child.index, proof.index("j", B - 1)]
        )
        q_max = proof.largest("q_max", "the largest q, over all pairs i ≠ j", of=q)

        linear = proof.derive(
            "child-linear",
            p <= R * ((1 + sqrt(c1) / 2) * a * x + (c2 + sqrt(c1) / 2) * lam * u),
            [child.bound, child.shrink],
            says="The geometric mean of a·x and λ·u is at most their average.",
        )
        region = proof.use(
            "region",
            paper["kept"],
            [shared],
            on="S/block j/kept",
            says="Block j's kept points are independent of block i's voters.",
            p=p,
            delta=delta / k_in,
            w=lam * w,
            slack=eta_in,
        )
        closing = proof.require("closing", CLOSING, says="c1 and c2 absorb the growth of one level.")
        spread = proof.derive(
            "spread",
            K * region_spread(p, s * (lam * w), eta_in) <= sqrt(c1 * a * x * u) + c2 * u,
            [linear, closing],
        )
        small = proof.require(
            "small-regions",
            c2 >= induction_floors(K)["small_regions"],
            says="Regions too small for Chernoff.",
        )
        pair = proof.derive("pair", K * q <= INDUCTION, [region, spread, small, a])
        level = proof.use("one-level", paper["C.5"], q_max=q_max)
        return proof.derive("step", L <= INDUCTION, [level, proof.everywhere("every-pair", pair)])

    induct(proof, paper, INDUCTION, c2, climb)
    if paper.has_printed_c1:
        says = "What the paper's own way of splitting the root needs of c_b and c_c."
        proof.require("order", all_of(1 <= sqrt(c1), sqrt(c1) <= c2), says=says)
    return proof

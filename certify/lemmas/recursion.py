"""The induction over the split, for any bound and any argument that climbs one level."""

from collections.abc import Callable
from dataclasses import dataclass

from certify.calculus import Fact, Proof, Statement, Step
from certify.calculus.records import Index
from certify.lemmas.library import Library
from certify.lemmas.setting import assume_unit, family_error, leaf_error, share_out
from certify.lemmas.split import part_sizes
from constants.expr import Expr
from constants.symbols import B, C, R, delta, k_in, lam, m, m_split, s, w, x


@dataclass(frozen=True)
class Children:
    """The B calls of one level, each with the bound at its own size."""

    index: Index
    mass: Expr  # p_i
    bound: Step  # in terms of x_i
    shrink: Step  # x_i ≤ R·x


def children(
    proof: Proof, paper: Library, bound: Statement, of_unit: Fact, level: Expr, unit: Expr
) -> Children:
    """Apply `bound` to each child, at `level`. `of_unit` says that `unit` serves there for m points."""
    _, n_active, _ = part_sizes(proof)
    block = proof.index("i", B)
    p = proof.probability("p_i", "the mass on which α of block i's voters err", on="S/block i", over=[block])
    x_i = proof.quantity("x_i", "x for block i's own call", on="S/block i", over=[block])

    sizes = proof.use("sizes", paper["split"])
    child = proof.use(
        "child",
        bound,
        [of_unit, sizes],
        on="S/block i/active",
        L_alpha=p,
        x=x_i,
        m=n_active,
        delta=level,
        w=R * unit,
    )
    among = proof.argue(
        "among",
        x_i * (n_active / s) <= x * (m / s),
        because="A child's sequences are among its parent's. Its kept points join T, and given them "
        "its active points are a fresh sample.",
        exercised_by="C.4.among",
    )
    return Children(block, p, child, proof.derive("shrink", x_i <= R * x, [among, sizes]))


def induct(
    proof: Proof, paper: Library, bound: Expr, last: Expr, climb: Callable[[Children, Step], Step]
) -> None:
    """L^α(F(S; T)) ≤ `bound` for every T, except with probability δ. `last` multiplies C·w in the bound."""
    L = family_error(proof)
    leaf_error(proof)
    of_unit = assume_unit(proof)
    hypothesis = proof.induction(L <= bound, on=m, failure=delta)

    start = proof.require(
        "start", 2 * last * C >= m_split, says="The bound is at least 1 until splitting starts."
    )
    with proof.case("unsplit", m < m_split):
        base = proof.derive("base", L <= bound, [start, of_unit])
    with proof.case("split", m >= m_split):
        shared = share_out(proof, paper, of_unit, k_in, lam)
        step = climb(children(proof, paper, hypothesis, shared, delta / k_in, lam * w), shared)
    proof.conclude(proof.derive("all-sizes", L <= bound, [base, step]), failure=delta)

"""One level of the split: its sizes, that they are whole numbers, and that its blocks are disjoint."""

from certify.calculus import Proof
from certify.lemmas.library import Library
from constants.expr import Expr, all_of, eq, symbols
from constants.symbols import B, R, m, r, s

m0, power, size = symbols("m0 power size")


def part_sizes(proof: Proof) -> tuple[Expr, Expr, Expr]:
    return (
        proof.quantity("n_block", "the size of a block"),
        proof.quantity("n_active", "the size of its active part"),
        proof.quantity("n_kept", "the size of its kept part"),
    )


def split(paper: Library) -> Proof:
    proof = paper.start("split")
    block, active, kept = part_sizes(proof)
    i, j = proof.integer("i j")
    proof.assume("size", m > 0)

    cut = proof.argue(
        "cut",
        all_of(eq(B * block, m), eq(r * active, block), eq(active + kept, block)),
        because="The split cuts m points into B equal blocks, and splits the first 1/r of each again. "
        "The cuts are exact, as m is a multiple of R.",
        exercised_by="split.cut",
    )
    sizes = proof.derive("sizes", all_of(eq(block, m / B), eq(active, m / R), eq(kept, m / s)), [cut, R, s])
    proof.conclude(sizes)

    with proof.case("admissible", eq(m, m0 * (R * power))) as admissible:
        whole = proof.derive(
            "whole-numbers",
            all_of(eq(active, m0 * power), eq(block, r * (m0 * power)), eq(kept, (r - 1) * (m0 * power))),
            [cut, R, admissible],
            says="From m = m₀·R^l every size is a whole number, and the active part is m₀·R^(l−1).",
        )
    proof.conclude(whole, name="whole")

    with proof.case("two-blocks", i < j):
        apart = proof.derive(
            "disjoint",
            i * block < (j - 1) * block + 1,
            says="Block i ends at point i·n_block, before block j begins.",
        )
    proof.conclude(apart, name="disjoint")

    with proof.case("trimmed", all_of(m0 >= 1, power >= 1, size < (m0 + 1) * power)) as trimmed:
        half = proof.derive(
            "half-stays",
            m0 * power > size / 2,
            [trimmed],
            says="Trimming a size to the largest m₀·R^l that fits loses less than half.",
        )
    proof.conclude(half, name="trim")
    return proof

"""The assumptions and quantities that many results share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from certify.calculus import Fact, Proof, Step
from certify.calculus.records import Index
from certify.lemmas.library import Library
from constants.bounds import unit
from constants.expr import Expr
from constants.symbols import d, delta, m, w

# What the letters of a statement stand for, to be passed to `Proof.use` as keywords.
Letters: TypeAlias = dict[str, Any]


def assume_level(proof: Proof) -> Fact:
    return proof.assume("level", delta > 0, delta < 1)


def assume_unit(proof: Proof, size: Expr = m) -> Fact:
    """The learning problem's ranges. Returns the assumption that w is at least (d + ln(e/δ))/size."""
    assume_level(proof)
    proof.assume("ranges", d >= 1, size > 0, w > 0)
    return proof.assume("unit", w >= unit(size))


def share_out(
    proof: Proof, paper: Library, of_unit: Fact, shares: Expr, growth: Expr, name: str = "share"
) -> Step:
    """growth·w serves as the unit at δ/shares."""
    says = "Each event gets an equal share of δ."
    return proof.use(name, paper["share"], [of_unit, growth], says=says, k=shares, growth=growth)


def best_error(proof: Proof) -> Expr:
    return proof.probability("tau", "the error of h*, the best hypothesis in the class")


def leaf_error(proof: Proof, on: str = "S") -> Expr:
    return proof.quantity("x", "h*'s most mistakes on one sequence of the split, over m/s", on=on)


def family_error(proof: Proof, on: str = "S") -> Expr:
    return proof.probability("L_alpha", "the mass on which at least α of the whole family errs", on=on)


def voter_error(proof: Proof, region: str, *, on: str | tuple[str, ...], over: Iterable[Index]) -> Expr:
    return proof.probability("q", f"the most that one voter of block j errs {region}", on=on, over=over)


def drawn_error(proof: Proof) -> Expr:
    return proof.probability(
        "L_beta", "the mass on which at least β of the drawn voters err", on=("S", "draw")
    )

"""What the prover is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from constants.errors import BadInput
from constants.expr import Expr, Formula


@dataclass(frozen=True)
class Problem:
    claim: Formula
    assumptions: tuple[Formula, ...] = ()
    integers: frozenset[str] = frozenset()

    @property
    def variables(self) -> list[str]:
        return sorted(self.claim.variables.union(*(formula.variables for formula in self.assumptions)))


@dataclass(frozen=True)
class Proof:
    """A rule of the kernel, what it is applied to, and a proof of each premise that it leaves."""

    rule: str
    arguments: tuple[Any, ...] = ()
    premises: tuple["Proof", ...] = ()


@dataclass(frozen=True)
class Decision:
    """A counterexample gives every variable an exact value. `reason` says why a claim is not proved."""

    verdict: Literal["proved", "refuted", "unknown"]
    counterexample: Mapping[str, Expr] | None = None
    reason: str = ""
    proof: Proof | None = None


class Contradiction(BadInput):
    """The assumptions have no model."""

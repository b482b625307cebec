"""The proof calculus: write a result with `Proof`, and let `Checker` decide each of its steps."""

from certify.calculus.checker import CheckedResult, CheckedStep, Checker
from certify.calculus.proof import Proof
from certify.calculus.records import Fact, Statement, Step
from certify.calculus.trusted import theorem

__all__ = ["CheckedResult", "CheckedStep", "Checker", "Fact", "Proof", "Statement", "Step", "theorem"]

"""Small pieces for tests of the calculus."""

import pytest

from certify.calculus import Proof, trusted
from constants.errors import BadInput
from constants.expr import exp, symbols
from tests.support.lemmas import CHECKER

n, xi = symbols("n xi")
RISK = 2 * exp(-n * (2 * xi**2))


def refused(reason):
    return pytest.raises(BadInput, match=reason)


def statuses(proof):
    return {checked.step.name: checked.status for checked in CHECKER.check(proof).steps}


def failures(proof):
    """The steps that fail by themselves, with their status. Empty just when the proof is proved."""
    result = CHECKER.check(proof)
    found = {checked.step.name: checked.status for _, checked in result.failures()}
    assert (result.status == "proved") == (not found)
    return found


def coins(*, chance_on=(), share_on="S", blocks=None, pointwise=False):
    """A proof with all that Hoeffding's inequality needs."""
    proof = Proof("coins")
    proof.assume("ranges", n > 0, xi > 0)
    over = [proof.index("i", blocks)] if blocks else []
    chance = proof.probability("chance", "a coin's bias", on=chance_on, pointwise=pointwise)
    share = proof.probability("share", "its share of heads", on=share_on, over=over, pointwise=pointwise)
    return proof, chance, share


def tail(proof, name="tail", on="S", **letters):
    return proof.use(name, trusted.HOEFFDING, on=on, **letters)


def lemma(claim, *assumptions, integers=""):
    """The statement of a proof with one step."""
    proof = Proof("lemma")
    proof.integer(integers)
    if assumptions:
        proof.assume("given", *assumptions)
    return proof.conclude(proof.derive("claim", claim))

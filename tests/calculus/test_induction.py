"""An induction descends, and concludes what it began with."""

from dataclasses import replace

import pytest

from certify.calculus import Proof, theorem
from constants.expr import symbols
from tests.support.lemmas import CHECKER
from tests.support.proofs import failures, refused, statuses

k, x, delta = symbols("k x delta")


@pytest.fixture
def proof():
    proof = Proof("test")
    proof.integer("k")
    proof.assume("natural", k >= 0)
    return proof


def descend(proof, claim, *, to=k - 1, base=True):
    hypothesis = proof.induction(claim, on=k)
    with proof.case("zero", k < 1):
        steps = [proof.derive("base", claim)] if base else []
    with proof.case("more", k >= 1):
        steps.append(proof.derive("step", claim, [proof.use("child", hypothesis, k=to)]))
    proof.conclude(proof.derive("all", claim, steps))


def test_a_base_and_a_step_prove_the_claim(proof):
    descend(proof, k**2 >= k)
    assert failures(proof) == {}


@pytest.mark.parametrize("to", [k, k + 1, k - 2], ids=str)
def test_the_hypothesis_holds_only_lower_down_and_not_below_zero(proof, to):
    descend(proof, k**2 >= k, to=to)
    assert failures(proof) == {"child-applies": "refuted"}


def test_a_real_size_must_fall_by_a_whole_step():
    proof = Proof("test")
    proof.assume("positive", x > 0)
    hypothesis = proof.induction(x > 1, on=x)
    proof.conclude(proof.derive("step", x > 1, [proof.use("child", hypothesis, x=x / 2)]))
    assert failures(proof) == {"child-applies": "refuted"}


def test_no_step_is_shown_as_proved_from_the_hypothesis_of_a_failed_induction(proof):
    descend(proof, k >= 1, base=False)
    assert failures(proof) == {"all": "refuted"}
    assert [statuses(proof)[name] for name in ("child-applies", "child", "step")] == [
        "proved",
        "unknown",
        "unknown",
    ]


def test_an_unfinished_induction_is_not_checked(proof):
    proof.use("child", proof.induction(k < 0, on=k), k=k - 1)
    with refused("concludes nothing"):
        CHECKER.check(proof)


def test_an_induction_concludes_its_own_claim_and_failure(proof):
    proof.induction(k**2 >= 0, on=k, failure=0)
    with refused("the very claim"):
        proof.conclude(proof.derive("other", k >= 0))
    step = proof.derive("same", k**2 >= 0)
    with refused("the very claim"):
        proof.conclude(step, failure=1)
    proof.conclude(step)
    with refused("the very claim"):
        proof.conclude(proof.derive("more", k + 1 > 0), name="more")


def test_the_hypothesis_stays_in_its_proof(proof):
    hypothesis = proof.induction(k < 0, on=k)
    other = Proof("other")
    with refused("only inside its own proof"):
        other.use("borrowed", hypothesis, k=0)
    for user in (proof, other):
        with refused("needs a statement"):
            user.use("disguised", replace(hypothesis, descends_on=None), k=0)


def test_an_induction_comes_once_first_and_outside_every_case(proof):
    with proof.case("zero", k < 1), refused("one induction"):
        proof.induction(k < 1, on=k)
    with refused("on a fixed parameter"):
        proof.induction(k >= 0, on=proof.quantity("N", "a count", on="S"))
    proof.induction(k >= 0, on=k)
    with refused("one induction"):
        proof.induction(k >= 0, on=k)
    with refused("too late"):
        proof.assume("large", k >= 5)


def test_the_size_cannot_move_with_a_shorthand():
    """With u = 1 − x the size u + x is always 1, and x − 1 would pass for a descent that never ends."""
    proof = Proof("test")
    with refused("needs its letters in the claim"):
        proof.induction(x < 0, on=proof.let("u", 1 - x) + x)
    with refused("needs its letters in the claim"):
        proof.induction(x < 0, on=symbols("declared_later")[0] + x)


def test_a_letter_of_the_failure_probability_cannot_be_declared_later(proof):
    proof.induction(k >= 0, on=k, failure=delta)
    with refused("already in use"):
        proof.integer("delta")


@pytest.mark.parametrize(("shares", "found"), [(3, {}), (2, {"budget": "refuted"})])
def test_each_child_pays_its_share(proof, shares, found):
    proof.assume("level", delta > 0)
    X = proof.quantity("X", "a loss", on="S")
    hypothesis = proof.induction(X <= 0, on=k, failure=delta)
    coin = theorem("coin", "", assume=[delta > 0], claim="X <= 0", failure=delta, measured={"X": "a loss"})
    own = proof.use("own", coin, on="S", delta=delta / shares)
    with proof.case("more", k >= 1):
        child = proof.quantity("Y", "a child's loss", on="S/block i", over=[proof.index("i", 2)])
        below = proof.use("child", hypothesis, on="S/block i", X=child, k=k - 1, delta=delta / shares)
    proof.conclude(proof.derive("all", X <= 0, [own, below]), failure=delta)
    assert failures(proof) == found

"""Independence, and the sum of failure probabilities."""

import pytest

from certify.calculus import Proof, theorem
from constants.expr import all_of, num, symbols
from tests.support.proofs import RISK, coins, failures, refused, tail

x, k, delta = symbols("x k delta")
COIN = theorem("coin", "", assume=[delta > 0], claim="X <= 0", failure=delta, measured={"X": "a loss"})


@pytest.mark.parametrize("chance_on", [(), "T", "S/second", "S/first half", "S1"])
def test_what_is_held_fixed_may_depend_on_other_parts(chance_on):
    proof, _, _ = coins(chance_on=chance_on)
    proof.conclude(tail(proof, on="S/first"), failure=RISK)
    assert failures(proof) == {}


@pytest.mark.parametrize("chance_on", ["S/first", "S", "S/first/kept", ("T", "S"), "S/", " S / first "])
def test_what_is_held_fixed_must_not_depend_on_the_sample(chance_on):
    proof, _, _ = coins(chance_on=chance_on)
    with refused("needs chance independent of its sample"):
        tail(proof, on="S/first")


def test_dependence_passes_through_every_definition():
    proof, _, _ = coins()
    block = proof.quantity("block", "a count", on="S/block i", over=[proof.index("i", 3)])
    at_z = proof.probability("at_z", "a share", on="S", pointwise=True)
    for hidden in (
        block,
        proof.let("short", block + 1),
        proof.indicator("flag", block > 1),
        proof.mean("mean", "its mean", of=at_z),
    ):
        with refused("needs xi independent of its sample"):
            tail(proof, xi=1 + hidden)
    with refused("needs xi independent of its sample"):
        tail(proof, on="S/block j", xi=1 + proof.largest("most", "the largest count", of=block))


@pytest.mark.parametrize(
    ("on", "reason"), [((), "say which part"), ("", "say which part"), ("T", "measures")]
)
def test_a_statement_that_may_fail_needs_the_sample_that_it_measures(on, reason):
    proof, _, _ = coins()
    with refused(reason):
        tail(proof, on=on)


def test_a_case_must_not_depend_on_the_sample():
    proof, _, share = coins()
    with proof.case("lucky", share > 0), refused("case that depends on its own sample"):
        tail(proof)


@pytest.mark.parametrize(("share_on", "merged"), [("B", "S"), (("A", "B"), "S"), ("B", ("S/A", "S/B"))])
def test_a_lemma_does_not_launder_independence(share_on, merged):
    home, _, _ = coins(chance_on="A", share_on=share_on)
    statement = home.conclude(tail(home, on="B"), failure=RISK)
    proof, _, _ = coins(chance_on=merged, share_on="S")
    with refused("from different parts of its sample"):
        proof.use("instance", statement, on="S")
    proof, _, _ = coins(chance_on="S/A", share_on="S/B")
    proof.conclude(proof.use("instance", statement, on="S"), failure=RISK)
    assert failures(proof) == {}


def test_a_letter_that_served_as_fixed_cannot_be_declared_random_later():
    proof = Proof("test")
    proof.quantity("X", "a loss", on="S")
    loose = theorem("loose", "", assume=[], claim="X <= 0", failure=delta**2, measured={"X": "a loss"})
    proof.use("instance", loose, on="S", delta=x)
    with refused("already in use"):
        proof.quantity("x", "a count", on="S")


@pytest.mark.parametrize(("failure", "found"), [(2 * RISK, {}), (RISK, {"budget": "refuted"})])
def test_two_events_cost_twice(failure, found):
    proof, chance, share = coins()
    first, second = tail(proof, "first"), tail(proof, "second")
    proof.conclude(proof.derive("both", share <= chance + 1, [first, second]), failure=failure)
    assert failures(proof) == found


def test_an_event_is_paid_once_however_often_it_is_used_and_only_if_it_is():
    proof, chance, share = coins()
    event = tail(proof)
    tail(proof, "unused")
    sides = [proof.derive("above", "share <= chance + xi", [event]), event]
    proof.conclude(proof.derive("both", all_of(share <= chance + 1, share >= 0), sides), failure=RISK)
    assert failures(proof) == {}


def test_an_event_cannot_be_left_unpaid():
    proof, _, _ = coins()
    with refused("say what is allowed, with failure="):
        proof.conclude(tail(proof))


def test_an_event_that_meets_a_hypothesis_is_paid_too():
    proof, chance, share = coins()
    proof.assume("near", "chance > xi")
    positive = theorem("positive", "", assume=[x > 0], claim=x >= 0)
    step = proof.use("instance", positive, [tail(proof)], x=share + 0 * chance)
    with refused("may fail"):
        proof.conclude(step)


@pytest.mark.parametrize(("times", "found"), [(6, {}), (5, {"budget": "refuted"})])
def test_an_event_is_paid_for_each_value_of_each_index(times, found):
    proof = Proof("test")
    proof.assume("level", delta > 0)
    X = proof.quantity("X", "a loss", on="S", over=[proof.index("i", 2), proof.index("j", 3)])
    proof.largest("worst", "the largest loss", of=X)
    proof.conclude(proof.everywhere("all", proof.use("each", COIN, on="S")), failure=times * delta)
    assert failures(proof) == found


def test_an_indexed_case_multiplies_an_event():
    proof = Proof("test")
    proof.quantity("X", "a loss", on="S")
    y = proof.quantity("y", "a count", on="T", over=[proof.index("i", 4)])
    with proof.case("large", y > 1):
        assert proof.use("each", COIN, on="S", delta=1).event.total is 4 * num(1)


def test_an_index_has_at_least_one_value():
    proof = Proof("test")
    proof.index("i", k)
    proof.conclude(proof.derive("square", x**2 >= 0))
    assert failures(proof) == {"i-count": "refuted"}


def test_an_index_has_a_fixed_count_in_this_proof():
    proof, _, share = coins()
    with refused("needs a fixed count"):
        proof.index("i", share + 1)
    with proof.case("many", k >= 1), refused("needs a fixed count"):
        proof.index("i", k)
    with refused("not an index of this proof"):
        proof.quantity("X", "a loss", on="S", over=[Proof("other").index("i", 0)])


def test_a_failure_probability_is_fixed_in_advance():
    proof = Proof("test")
    proof.quantity("X", "a loss", on="S")
    y = proof.probability("y", "a share", on="T")
    with refused("fixed before the sample"):
        proof.conclude(proof.use("random", COIN, on="S", delta=y + 1), failure=2)
    with refused("fixed before the sample"):
        proof.conclude(proof.derive("square", x**2 >= 0), failure=y)


@pytest.mark.parametrize("alone", [True, False])
def test_a_chance_that_is_negative_outside_its_case_pays_for_nothing(alone):
    proof = Proof("test")
    X = proof.quantity("X", "a loss", on="S")
    with proof.case("positive", delta > 0):
        step = proof.use("inside", COIN, on="S")
    if not alone:
        step = proof.derive("both", X <= 0, [step, proof.use("outside", COIN, on="S", delta=1)])
    proof.conclude(step, failure=delta if alone else delta + 1)
    assert failures(proof) == {"budget-signs": "refuted"}

"""From each test point to a mean, and from each index to a maximum."""

import pytest

from certify.calculus import Proof
from constants.expr import all_of, any_of, eq, num, symbols
from tests.support.proofs import RISK, coins, failures, refused, tail

(x,) = symbols("x")
a, b, A, B = symbols("a b A B")


@pytest.fixture
def proof():
    """Two pointwise quantities a and b, with means A and B."""
    proof = Proof("test")
    for name in "ab":
        proof.mean(name.upper(), "its mean", of=proof.probability(name, "a share", on="S", pointwise=True))
    return proof


def test_markovs_inequality_lifts(proof):
    large = proof.indicator("large", a >= num("1/2"))
    mass = proof.mean("mass", "its mean", of=large)
    lifted = proof.lift("integrated", proof.derive("pointwise", large <= 2 * a, [large]))
    assert proof.conclude(lifted).conclusion is (mass <= 2 * A)
    assert failures(proof) == {}


def test_a_coefficient_may_be_anything_that_does_not_vary_with_z(proof):
    step = proof.derive("pointwise", -(a * B**2) / (1 + x**2) <= b)
    assert proof.lift("integrated", step).claim is (-(A * B**2) / (1 + x**2) <= B)


@pytest.mark.parametrize(
    "claim",
    [
        *(a * b <= a, a**2 <= a, 1 / (1 + a) <= 1, abs(a - b) <= 1, "min(a, b) <= a", "sqrt(a) >= a"),
        *(a < 2, "a != 2", any_of(a <= b, b <= a), all_of(a >= 0, b >= 0)),
    ],
    ids=str,
)
def test_only_one_linear_inequality_lifts(proof, claim):
    with refused("linear in z's terms"):
        proof.lift("integrated", proof.derive("pointwise", claim))


def test_a_shorthand_does_not_hide_a_product(proof):
    product = proof.let("product", a * b)
    with refused("product has no declared mean"):
        proof.lift("integrated", proof.derive("pointwise", product <= a, [product]))


def test_what_holds_only_at_some_test_points_does_not_lift(proof):
    with proof.case("large", a >= 1):
        step = proof.derive("pointwise", a >= b)
        with refused("every test point at once"):
            proof.lift("inside", step)
    with refused("linear in z's terms"):
        proof.lift("outside", step)


def test_nothing_is_assumed_or_concluded_of_one_test_point(proof):
    with refused("cannot mention a"):
        proof.assume("large", a >= 1)
    with refused("cannot mention a"):
        proof.conclude(proof.derive("sign", a >= 0))


def test_a_mean_needs_a_pointwise_value_from_0_to_1(proof):
    for value in (A, proof.quantity("count", "a count", pointwise=True), proof.let("twice", 2 * a)):
        with refused("known to lie from 0 to 1"):
            proof.mean("M", "its mean", of=value)
    with refused("not a declared quantity"):
        proof.mean("M", "its mean", of=x)


def test_a_case_does_not_bound_a_mean(proof):
    """The mean of 2 + a would be taken to be at most 1."""
    large = proof.let("large", 2 + a, known="large >= 0")
    with proof.case("small", large <= 1), refused("known to lie from 0 to 1"):
        proof.mean("M", "its mean", of=large)


def per_point_event():
    proof, _, _ = coins(pointwise=True)
    step = tail(proof)
    return proof, step, proof.mean("Bad", "its mass", of=proof.indicator("bad", step.claim.opposite()))


def test_an_event_at_each_test_point_neither_lifts_nor_concludes():
    proof, step, _ = per_point_event()
    for name in ("share", "chance"):
        proof.mean(name.title(), "its mean", of=symbols(name)[0])
    with refused("every test point at once"):
        proof.lift("integrated", proof.derive("linear", "share <= chance + xi", [step]))
    with refused("separate event at each test point"):
        proof.conclude(proof.derive("fixed", "xi > 0", [step]), failure=1)


def test_the_expected_mass_of_failures_is_at_most_their_chance():
    proof, step, mass = per_point_event()
    statement = proof.conclude(proof.expected_mass("fubini", step, of=mass, called="E"))
    assert statement.conclusion is (symbols("E")[0] <= RISK)
    assert failures(proof) == {}


def test_the_expected_mass_is_of_that_steps_failures_only():
    proof, step, mass = per_point_event()
    good = proof.mean("Good", "its mass", of=proof.indicator("good", step.claim))
    with refused("indicator that tail fails"):
        proof.expected_mass("fubini", step, of=good, called="E")
    with proof.case("positive", x > 0), refused("outside every case"):
        proof.expected_mass("fubini", step, of=mass, called="E")


def test_an_assumption_on_the_sample_says_nothing_of_an_expectation(proof):
    """That A = 0 on this sample does not make A = 0 on every sample."""
    proof.assume("lucky", A <= 0)
    step = proof.derive("small", A * a <= 0)
    mass = proof.mean("Bad", "its mass", of=proof.indicator("bad", step.claim.opposite()))
    with refused("averages over every sample"):
        proof.expected_mass("fubini", step, of=mass, called="E")


@pytest.fixture
def indexed():
    """Quantities a and b over one index, with largest values A and B."""
    proof = Proof("test")
    over = [proof.index("i", 3)]
    for name in "ab":
        proof.largest(name.upper(), "the largest", of=proof.probability(name, "a share", over=over))
    return proof


def test_what_holds_at_every_index_holds_of_the_largest(indexed):
    statement = indexed.conclude(indexed.everywhere("worst", indexed.derive("each", a**2 <= a)))
    assert statement.conclusion is (A**2 <= A)
    assert failures(indexed) == {}


def test_two_maxima_need_not_lie_at_one_index(indexed):
    both = indexed.argue("sum", eq(a + b, 1), because="They are complements.")
    gap = indexed.let("gap", 1 - a)
    for step in (both, indexed.derive("each", gap >= 0, [gap]), indexed.derive("none", x**2 >= 0)):
        with refused("one indexed quantity"):
            indexed.everywhere("worst", step)


def test_what_holds_only_at_some_indices_says_nothing_of_the_largest(indexed):
    with indexed.case("small", b <= 0):
        step = indexed.argue("each", a <= 0, because="It is so there.")
        with refused("one indexed quantity"):
            indexed.everywhere("inside", step)
    with refused("one indexed quantity"):
        indexed.everywhere("outside", step)


def test_a_maximum_needs_an_index_and_only_a_conclusion_may_keep_one(indexed):
    for value in (A, indexed.let("twice", 2 * a)):
        with refused("not a quantity with an index"):
            indexed.largest("M", "the largest", of=value)
    with refused("cannot mention a: it varies with an index"):
        indexed.assume("each-one", a <= 1)
    with refused("cannot mention a: it varies with an index"):
        indexed.induction(a <= x, on=x)
    assert "for every" in indexed.conclude(indexed.derive("each", a <= 1)).for_every

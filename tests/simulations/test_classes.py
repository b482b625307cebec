"""Each class's ERM against brute force, and the instances' exact errors."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from constants.errors import BadInput
from simulations import instances
from simulations.classes import Intervals, Subsets, Table, Thresholds, vc_dimension
from simulations.erm import ExactERM
from simulations.instance import TIES, Instance

ALL = list(product([False, True], repeat=5))
RUNS = [row for row in ALL if "1" not in "".join(str(int(bit)) for bit in row).strip("0").partition("0")[2]]
CLASSES = {
    "table": (Table(ALL[3::5]), ALL[3::5]),
    "thresholds": (Thresholds(5), [row for row in ALL if list(row) == sorted(row)]),
    "intervals": (Intervals(5), RUNS),
    "subsets": (Subsets(5, 3), [row for row in ALL if sum(row) == 2]),
    "at most": (Subsets(5, 2, at_most=True), [row for row in ALL if sum(row) >= 3]),
}
every_class = pytest.mark.parametrize(("hypotheses", "rows"), CLASSES.values(), ids=CLASSES)


def skewed(hypotheses):
    return Instance(hypotheses, [Fraction(n, 15) for n in (5, 1, 4, 2, 3)], [0.9, 0.2, 0.5, 0.7, 0.4])


def shattered(rows):
    sets = (
        chosen for size in range(rows.shape[1] + 1) for chosen in combinations(range(rows.shape[1]), size)
    )
    return max(
        len(chosen) for chosen in sets if len({tuple(row) for row in rows[:, chosen]}) == 2 ** len(chosen)
    )


@every_class
def test_members_dimension_and_votes(hypotheses, rows):
    members = hypotheses.members()
    labels = hypotheses.labels(members)
    assert sorted(map(tuple, labels)) == sorted(rows)
    assert (hypotheses.size, hypotheses.dimension) == (len(rows), shattered(np.array(rows)))
    weights = 3**25 + np.arange(len(members))
    assert (hypotheses.votes(members, weights, np.arange(5)) == weights @ labels).all()


@every_class
@pytest.mark.parametrize("ties", TIES)
@given(counts=arrays(np.int64, (4, 10), elements=st.integers(0, 2)), base=st.sampled_from([0, 3**28]))
def test_erm_is_exact(hypotheses, rows, ties, counts, base):
    instance, counts = skewed(hypotheses), counts + base
    losses = np.array(rows)[:, instance.x] != instance.y
    assert instance.tau == min(map(instance.probability, losses))
    chosen = instance.losses(ExactERM(instance, np.random.default_rng(0), ties).fit([counts]))
    for sample, loss in zip(counts, chosen, strict=True):
        mistakes = losses @ sample
        assert loss @ sample == mistakes.min()
        if ties == "worst":
            assert instance.probability(loss) == max(
                map(instance.probability, losses[mistakes == mistakes.min()])
            )


@every_class
def test_random_ties_reach_every_minimiser_and_first_only_one(hypotheses, rows):
    empty = np.zeros((600, 10), np.int64)
    for ties, distinct in (("random", len(rows)), ("first", 1)):
        chosen = ExactERM(skewed(hypotheses), np.random.default_rng(0), ties).fit([empty])
        assert len(np.unique(hypotheses.labels(chosen), axis=0)) == distinct


@given(arrays(bool, st.tuples(st.integers(1, 20), st.integers(1, 6)), fill=st.nothing()))
def test_vc_dimension(rows):
    assert vc_dimension(rows) == shattered(rows)


def test_tau_is_exact_where_floats_cannot_tell():
    tiny = Fraction(1, 10**30)
    instance = Instance(Table([[-1, 1], [1, -1]]), [Fraction(1, 2) + tiny, Fraction(1, 2) - tiny])
    assert instance.tau == Fraction(1, 2) - tiny


@pytest.mark.parametrize("name", ["trap", "overlap", "thresholds", "intervals", "lower-bound"])
@pytest.mark.parametrize("tau", [0, 0.02, Fraction(1, 7)])
@pytest.mark.parametrize("size", [1, 3**30])
def test_an_instance_has_the_tau_that_was_asked_for(name, tau, size):
    assert instances.build(instances.recipe_named(name), size, {"tau": tau}).tau == Fraction(str(tau))


@pytest.mark.parametrize("k", [2, 3, 8])
def test_the_traps_dimension(k):
    table = instances.trap(k).hypotheses
    assert table.dimension == shattered(table.labels(table.members()))


def test_the_lower_bounds_hide_what_they_should():
    proper = instances.proper_lower_bound(10, atoms=20, d=3)
    assert (proper.tau, set(proper.x[proper.best_wrong])) == (Fraction(3, 40), {17, 18, 19})
    assert instances.worst_erm(1000).tau == 0


def test_floats_may_miss_one_by_their_rounding():
    assert Instance(Thresholds(3), np.full(3, 1 / 3), [1, 0, 1]).tau == Fraction(1, 3)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Instance(Thresholds(2), [0.5, 0.4]), "must sum to 1, but sum to 0.9"),
        (lambda: Instance(Thresholds(2), [1, Fraction(1, 10**12)]), "must sum to 1"),
        (lambda: Instance(Thresholds(2), [1.5, -0.5]), "must not be negative"),
        (lambda: Instance(Thresholds(2), [1, float("nan")]), "finite numbers"),
        (lambda: Instance(Thresholds(2), [1]), "2 atoms, but there are 1 masses"),
        (lambda: Instance(Thresholds(2), [1, 0], [2, 0]), "at most 1"),
        (lambda: Instance([[1, -1]], [1, 0]), "needs a hypothesis class"),
        (lambda: Table([[1, 2]]), r"row of \+1 and -1"),
        (lambda: Table([[1, 1], [1]]), "one label for each atom"),
        (lambda: Subsets(3, 4), "d = 4 must be a whole number from 1 to 3"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()

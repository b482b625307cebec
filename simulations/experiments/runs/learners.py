"""Whole learners, trained just as `certify compare` trains them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, Self

from numpy.random import Generator

from constants.errors import BadInput
from constants.scheme import Scheme
from simulations.erm import ExactERM
from simulations.experiments.plan import Run
from simulations.experiments.runs.problems import Problem, any_problem, described
from simulations.experiments.setup import DELTA, any_size, constants_of, large_split, level, trials_for
from simulations.instance import Classifier
from simulations.interfaces import Array
from simulations.learners import Learner
from simulations.learners.paper import family_splits
from simulations.samples import Counts
from simulations.split import Split, outer_cut

LEAST_LEAF = 50
MOST_VARIED_VOTERS = 10**6


class Watched(Counts):
    """A sample that shows the last part it was cut into: the tie-breaker's points, or the hold-out."""

    last: Self

    def cut(self, sizes: Sequence[int]) -> list[Self]:
        parts = super().cut(sizes)
        self.last = parts[-1]
        return parts


@dataclass(frozen=True, eq=False)
class Training:
    problem: Problem
    classifier: Any  # as the learner returns it, with its parts
    sample: Watched
    answers: Classifier  # the classifier itself, unless a twin has broken it

    @property
    def wrong(self) -> Array:
        return self.problem.instance.wrong(self.answers)

    @property
    def error(self) -> Fraction:
        return self.problem.instance.error(self.answers)

    @property
    def last_part(self) -> Array:
        return self.sample.last.whole()[0]


def answering(run: Run[Training], how: str, instead: Callable[[Any], Classifier]) -> Run[Training]:
    """The run with a broken classifier, made from the real one's parts."""
    return run.spoiled(how, lambda trial: replace(trial, answers=instead(trial.classifier)))


def large_size(scheme: Scheme, thirds: int = 1) -> int:
    """The size at which the largest of the learner's families has its large split. `thirds` is 3 for 1.1."""
    largest = max(scheme.parts[:-1] or scheme.parts)
    split = large_split(scheme, Fraction(largest, thirds * sum(scheme.parts)))
    size = -(-split.size * sum(scheme.parts) // largest)
    if min(smallest_split(scheme, size).leaf_size, outer_cut(size, scheme.parts)[-1]) < LEAST_LEAF:
        raise BadInput(
            f"at the sizes that can be run, this scheme gives an ERM fewer than {LEAST_LEAF} points"
        )
    return thirds * size


def smallest_split(scheme: Scheme, size: int) -> Split:
    return min(family_splits(scheme, size), key=lambda split: split.leaf_size)


def trainings(
    scheme: Scheme,
    recipe: Callable[[Split], Problem],
    *,
    name: str | None = None,
    size: int | None = None,
    oracle: type[ExactERM] = ExactERM,
) -> Run[Training]:
    """The scheme's learner, or the one of this name, on a large sample.

    Without a `size`, m is the most for which every part, once trimmed, has its share of m points.
    """
    learner, thirds = Learner(name or scheme.learner, scheme, DELTA), 3 if name == "best-of-both" else 1
    total = size or large_size(scheme, thirds)
    smallest, given = smallest_split(scheme, total // thirds), constants_of(scheme, "own")
    problem = recipe(smallest)
    learner.check(problem.instance, total)
    family = min(split.size for split in family_splits(scheme, total // thirds))
    tie = outer_cut(total // thirds, scheme.parts)[-1]
    m = size or thirds * min(family / given["f"], tie / given["f_tie"])
    known = {
        **problem.known,
        **level(m, problem.known["d"]),
        "m": m,
        "t": learner.voters(problem.instance, total) or 0,
    }
    known |= {"n": family, "n1": family, "n2": family, "n_tie": tie}
    setting = described(learner.name, problem.name, f"m = {total}", oracle=oracle)
    return Run(
        setting,
        lambda coins: _train(learner, problem, total, oracle, coins),
        trials_for(scheme),
        known,
        scheme,
        float(problem.ceiling),
    )


def any_trainings(
    scheme: Scheme, name: str | None = None, oracle: type[ExactERM] = ExactERM
) -> Run[Training]:
    """Instances, sizes and t that vary. Some t are so small that one vote matters, and others can meet β."""
    name = name or scheme.learner
    thirds = 3 if name == "best-of-both" else 1
    least, largest = thirds * -(-sum(scheme.parts) // min(scheme.parts)), large_size(scheme, thirds)
    meeting_beta = min(scheme.beta.denominator, MOST_VARIED_VOTERS)

    def draw(coins: Generator) -> Training:
        size = any_size(least, largest, coins)
        problem = any_problem(smallest_split(scheme, size // thirds).leaf_size, coins)
        voters = int(coins.integers(2, 10)) if coins.random() < 0.5 else meeting_beta
        learner = Learner(name, scheme, DELTA, scheme.voters and voters)
        return _train(learner, problem, size, partial(oracle, ties="random"), coins)

    setting = described(
        name,
        "varied instances and t" if scheme.voters else "varied instances",
        f"any m up to {largest}",
        oracle=oracle,
    )
    return Run(setting, draw, trials_for(scheme), scheme=scheme)


def _train(
    learner: Learner, problem: Problem, size: int, oracle: Callable[..., ExactERM], coins: Generator
) -> Training:
    sample = Watched(problem.instance, size, coins)
    classifier = learner.train(sample, oracle(problem.instance, coins), coins)
    return Training(problem, classifier, sample, classifier)

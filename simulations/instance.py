"""A learning problem on finitely many atoms, whose errors are known exactly."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import lcm
from numbers import Rational
from typing import Any, Protocol

import numpy as np

from constants.errors import BadInput, unknown_name
from simulations.classes import HypothesisClass
from simulations.interfaces import Array

TIES = ("first", "random", "worst")
FLOAT_SLACK = Fraction(1, 10**9)


class Classifier(Protocol):
    def predict(self, x: Array) -> Array:
        """True where the label is +1."""


def tie_rule(name: str) -> str:
    if name not in TIES:
        raise unknown_name("tie rule", name, TIES)
    return name


class Instance:
    """A class and a distribution: each atom's mass, and the chance that its label is +1.

    `x`, `y` and `mass` list the *labelled atoms* of positive mass, lightest first (numpy's multinomial then
    never divides by a small remainder). Counts, regions and masks all have one entry for each of these.
    `ties` is how ERM breaks ties here unless it is told otherwise.
    """

    def __init__(
        self, hypotheses: HypothesisClass, masses: Iterable[Any], positive: Any = 1, *, ties: str = "first"
    ) -> None:
        if not isinstance(hypotheses, HypothesisClass):
            raise BadInput("an instance needs a hypothesis class first, such as Table(rows)")
        self.hypotheses, self.ties = hypotheses, tie_rule(ties)
        weights = _atom_weights(list(masses), hypotheses.atoms)
        chances = list(positive) if np.iterable(positive) else [positive] * hypotheses.atoms
        plus, certain = _in_common_units("chances of +1", chances, hypotheses.atoms)
        if max(plus) > certain:
            raise BadInput("chances of +1 must be at most 1")
        both = np.stack([weights * (certain - plus), weights * plus], axis=1).ravel()
        self._total = both.sum()
        mass = (both / self._total).astype(float)
        order = np.flatnonzero(both)
        order = order[np.argsort(mass[order], kind="stable")]
        self.x, self.y, self.mass, self._weights = order // 2, order % 2 == 1, mass[order], both[order]

    def probability(self, region: Array) -> Fraction:
        """The exact mass of a mask over the labelled atoms."""
        return Fraction(self._weights[region].sum(), self._total)

    def wrong(self, classifier: Classifier) -> Array:
        """The labelled atoms on which a classifier errs."""
        return classifier.predict(self.x) != self.y

    def error(self, classifier: Classifier) -> Fraction:
        return self.probability(self.wrong(classifier))

    def errors(self, classifier: Classifier) -> list[float]:
        """The exact error in each trial of a batch, rounded once."""
        wrong = np.atleast_2d(self.wrong(classifier))
        weights = np.broadcast_to(self._weights, wrong.shape).sum(axis=1, where=wrong, initial=0)
        return (weights / self._total).tolist()

    def losses(self, hypotheses: Array) -> Array:
        """For each hypothesis, a mask of the labelled atoms on which it errs."""
        return self.hypotheses.labels(hypotheses)[:, self.x] != self.y

    def costs(self, counts: Array) -> Array:
        """For each row of counts, each atom's points labelled −1 less its points labelled +1."""
        costs = np.zeros((len(counts), self.hypotheses.atoms), object if counts.dtype == object else float)
        costs[:, self.x[~self.y]] = counts[:, ~self.y]
        costs[:, self.x[self.y]] -= counts[:, self.y]
        return costs

    @cached_property
    def true_ranks(self) -> Array:
        """Each of the class's choices, ranked exactly by its true cost."""
        scores = self.hypotheses.scores(self.costs(self._weights[None]))[0].tolist()
        ranks = {score: rank for rank, score in enumerate(sorted(set(scores)))}
        return np.array([ranks[score] for score in scores], float)

    @cached_property
    def best_wrong(self) -> Array:
        """The labelled atoms on which h*, the first of the best hypotheses, errs."""
        return self.losses(self.hypotheses.pick(self.true_ranks[None], None))[0]

    @cached_property
    def tau(self) -> Fraction:
        return self.probability(self.best_wrong)


def _atom_weights(masses: list[Any], atoms: int) -> Array:
    """Whole numbers in proportion to the masses. Floats may miss a total of 1 by their rounding."""
    weights, unit = _in_common_units("masses", masses, atoms)
    total = Fraction(weights.sum(), unit)
    exact = all(issubclass(kind, Rational) for kind in set(map(type, masses)))
    if abs(total - 1) > (0 if exact else FLOAT_SLACK):
        raise BadInput(f"masses must sum to 1, but sum to {total if exact else float(total)}")
    return weights


def _in_common_units(what: str, values: list[Any], atoms: int) -> tuple[Array, int]:
    """Numerators as Python integers, and their common denominator. A float is read as the decimal shown."""
    if len(values) != atoms:
        raise BadInput(f"the class has {atoms} atoms, but there are {len(values)} {what}")
    try:
        exact = [value if isinstance(value, Fraction | int) else _as_shown(value) for value in values]
    except (ValueError, ZeroDivisionError) as error:
        raise BadInput(f"{what} must be finite numbers") from error
    unit = lcm(*{value.denominator for value in exact})
    numerators = np.array([value.numerator * (unit // value.denominator) for value in exact], object)
    if min(numerators) < 0:
        raise BadInput(f"{what} must not be negative")
    return numerators, unit


def _as_shown(value: object) -> Fraction:
    return Fraction(int(value) if isinstance(value, np.bool_) else str(value))

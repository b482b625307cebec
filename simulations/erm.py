"""The exact ERM oracle of an instance's class, on counts of labelled atoms."""

from collections.abc import Iterable

import numpy as np

from simulations.classes import HypothesisClass
from simulations.instance import Instance, tie_rule
from simulations.interfaces import Array, rows_per_chunk


class ExactERM:
    """Among the minimisers it takes the `first`, a `random` one, or the `worst` under the true distribution.

    Each choice depends on its own training sequence and on fresh coins alone, as the proof requires.
    """

    def __init__(self, instance: Instance, coins: np.random.Generator, ties: str | None = None) -> None:
        self.instance, self._coins, self._ties = instance, coins, tie_rule(ties or instance.ties)

    @property
    def voting(self) -> HypothesisClass:
        return self.instance.hypotheses

    def fit(self, stacks: Iterable[Array]) -> Array:
        step = rows_per_chunk(self.voting.choices)
        return np.concatenate(
            [
                self._fit(stack[start : start + step])
                for stack in stacks
                for start in range(0, len(stack), step)
            ]
        )

    def _fit(self, counts: Array) -> Array:
        scores = self.voting.scores(self.instance.costs(counts))
        if self._ties == "first":
            return self.voting.pick(scores, None)
        priority = self._coins.random(scores.shape) if self._ties == "random" else -self.instance.true_ranks
        return self.voting.pick(scores, priority)

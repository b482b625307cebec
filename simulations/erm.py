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
        return np.concatenate([self._fit_stack(stack) for stack in stacks])

    def _fit_stack(self, stack: Array) -> Array:
        counts, step = stack.reshape(-1, stack.shape[-1]), rows_per_chunk(self.voting.choices)
        picked = np.concatenate([self._fit(counts[at : at + step]) for at in range(0, len(counts), step)])
        return picked.reshape(stack.shape[:-1] + picked.shape[1:])

    def _fit(self, counts: Array) -> Array:
        scores = self.voting.scores(self.instance.costs(counts))
        if self._ties == "first":
            return self.voting.pick(scores, None)
        priority = self._coins.random(scores.shape) if self._ties == "random" else -self.instance.true_ranks
        return self.voting.pick(scores, priority)

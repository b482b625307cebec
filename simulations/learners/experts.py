"""A learner after Hanneke, Larsen and Zhivotovskiy (2024), and the best of both of Theorem 1.1.

The first is a reconstruction that was not checked against its source; docs/compare.md lists our choices.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, e, log, sqrt

import numpy as np

from constants.scheme import Scheme
from simulations.classifiers import ByRegion, Family, TieBroken
from simulations.erm import ExactERM
from simulations.instance import Classifier
from simulations.interfaces import Array
from simulations.learners.paper import erm, fewest_mistakes, thirds, tie_broken
from simulations.samples import Tallied

# The search for a disagreeing pair lists the class.
MAX_MEMBERS = 4096


def disagreeing_experts(sample: Tallied, oracle: ExactERM, delta: Fraction) -> Classifier:
    """Estimate τ on one third, train ERM and the core on the next, and keep the better on the last."""
    first, second, holdout = sample.cut(thirds(sample.size))
    estimate = first.only(sample.instance.wrong(erm(first, oracle))).sum() / first.size
    if not 0 < estimate < 1 / e:
        return erm(second, oracle)
    rounds = max(1, ceil(log(1 / estimate) * log(log(1 / estimate))))
    core = _core(second, oracle, rounds, log(delta.denominator) - log(delta.numerator))
    return fewest_mistakes([erm(second, oracle), core], holdout)


def _core(sample: Tallied, oracle: ExactERM, rounds: int, ell: float) -> ByRegion:
    """One ERM where all the pairs of experts agree, and another on the rest."""
    search, train = sample.cut([sample.size // 2, sample.size - sample.size // 2])
    agreed = agreement_region(search, oracle, rounds, ell)
    inside = agreed[sample.instance.x]
    return ByRegion(agreed, *(Family.fit(oracle, [train.only(side)]) for side in (inside, ~inside)))


def agreement_region(sample: Tallied, oracle: ExactERM, rounds: int, ell: float) -> Array:
    """The atoms on which all pairs agree: a pair for each batch, until the error left is small."""
    instance, n = sample.instance, sample.size
    d, batch_size = max(1, instance.hypotheses.dimension), n // rounds
    agreed = np.ones(instance.hypotheses.atoms, bool)

    def capacity(ratio: float) -> float:
        return d * log(max(e, ratio)) + ell

    for batch in sample.cut([batch_size] * rounds):
        counts = batch.only(agreed[instance.x])
        gamma = counts[instance.losses(oracle.fit([counts]))].sum() / max(1, counts.sum())
        if not gamma * n > rounds * log(max(e, n / d)) ** 2 * capacity(n / d) or gamma == 1:
            break
        slack = sqrt(gamma * capacity(1 / gamma) / batch_size) + capacity(batch_size / d) / batch_size
        apart = _farthest_pair(oracle, counts[0] / counts.sum(), gamma + slack)
        if counts[0, apart[instance.x]].sum() < counts.sum() * gamma / log(1 / gamma):
            break
        agreed &= ~apart
    return agreed


def _farthest_pair(oracle: ExactERM, shares: Array, most_error: float) -> Array:
    """The atoms that part the two hypotheses, of at most this error, that disagree on the most points."""
    members = oracle.voting.members()
    losses = oracle.instance.losses(members)
    good = losses @ shares <= most_error
    members, losses = members[good], losses[good].astype(float)
    errors = losses @ shares
    distances = errors[:, None] + errors - 2 * (losses * shares) @ losses.T
    one, other = oracle.voting.labels(members[list(np.unravel_index(distances.argmax(), distances.shape))])
    return one != other


@dataclass(frozen=True, eq=False)
class BestOfBoth:
    tie_break: TieBroken
    experts: Classifier
    chosen: Classifier

    def predict(self, x: Array) -> Array:
        return self.chosen.predict(x)


def best_of_both(
    sample: Tallied,
    oracle: ExactERM,
    scheme: Scheme,
    voters: int | None,
    delta: Fraction,
    coins: np.random.Generator,
) -> BestOfBoth:
    """Tie-break on one third and the experts, at δ/4, on the next. Keep the better on the last."""
    first, second, holdout = sample.cut(thirds(sample.size))
    both = tie_broken(first, oracle, scheme, voters, coins), disagreeing_experts(second, oracle, delta / 4)
    return BestOfBoth(*both, fewest_mistakes(both, holdout))

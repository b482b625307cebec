"""The learners by name, with their settings and their size limits."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from numpy.random import Generator

from constants.errors import BadInput, unknown_name
from constants.scheme import Scheme
from constants.voters import voter_count
from simulations.erm import ExactERM
from simulations.instance import Classifier, Instance
from simulations.learners import experts, majorities, paper
from simulations.samples import Counts, Tallied

DELTA = Fraction(1, 20)
MAX_ERM_CALLS = 2 * 10**6
MAX_WORK = 2 * 10**9  # in a trial: ERM calls × the numbers that each one handles
MAX_VOTERS = 3**32
# A batch of trials has about this many numbers in its leaves, so that it takes a few milliseconds.
BATCH_WORK, MAX_BATCH = 1 << 16, 512
# What these learners draw next depends on what they have seen, so their trials cannot run in step.
ADAPTIVE = ("bagging", "disagreeing-experts", "best-of-both")

# The least size, unless the outer cut asks for more, and the power of 3 that is the largest.
SIZES = {
    "erm": (1, 30),
    "vote": (1, 30),
    "tie-break": (3, 30),
    "gated": (2, 30),
    "hanneke": (1, 16),
    "bagging": (1, 30),
    "majority-of-three": (3, 30),
    "disagreeing-experts": (3, 30),
    "best-of-both": (9, 30),
}
SCHEME_OF = {"vote": "vote", "tie-break": "tie-break", "gated": "gated", "best-of-both": "tie-break"}

_voter_count = lru_cache(maxsize=256)(voter_count)


@dataclass(frozen=True)
class Learner:
    name: str
    scheme: Scheme | None
    delta: Fraction = DELTA
    draws: int | None = None  # t itself, in place of the scheme's

    def __post_init__(self) -> None:
        if self.name not in SIZES:
            raise unknown_name("learner", self.name, SIZES)
        if not 0 < self.delta < 1:
            raise BadInput(f"delta = {self.delta} must lie strictly between 0 and 1")
        if self.draws is not None and self.draws < 1:
            raise BadInput(f"draws = {self.draws} must be at least 1")

    @classmethod
    def of(cls, name: str, *, delta: Fraction = DELTA, draws: int | None = None, **given: Any) -> Learner:
        """A learner with its default scheme, changed by `given` as in `Scheme.of`."""
        scheme = Scheme.of(SCHEME_OF[name], **given) if name in SCHEME_OF else None
        return cls(name, scheme, Fraction(delta), draws)

    def train(self, sample: Tallied, oracle: ExactERM, coins: Generator) -> Classifier:
        if self.scheme is not None:
            voters = self.voters(sample.instance, sample.size)
            if self.name == "best-of-both":
                return experts.best_of_both(sample, oracle, self.scheme, voters, self.delta, coins)
            learn = paper.vote if self.name == "vote" else paper.tie_broken
            return learn(sample, oracle, self.scheme, voters, coins)
        match self.name:
            case "hanneke":
                return majorities.hanneke(sample, oracle)
            case "bagging":
                return majorities.bagging(sample, oracle, self.delta, coins)
            case "majority-of-three":
                return majorities.majority_of_three(sample, oracle)
            case "disagreeing-experts":
                return experts.disagreeing_experts(sample, oracle, self.delta)
        return paper.erm(sample, oracle)

    def run(
        self,
        instance: Instance,
        size: int,
        coins: Generator,
        batch: tuple[int, ...] = (),
        engine: type[Tallied] = Counts,
        ties: str | None = None,
    ) -> Classifier:
        """Train on a fresh sample, or on a batch of them, which is always held as counts."""
        sample = Counts(instance, size, coins, batch) if batch else engine.draw(instance, size, coins)
        return self.train(sample, ExactERM(instance, coins, ties), coins)

    def batch(self, instance: Instance, size: int) -> tuple[int, ...]:
        """How many trials to run in step, or () for one at a time."""
        trials = min(MAX_BATCH, BATCH_WORK // (self.leaves(size) * _width(instance)))
        return (trials,) if trials > 1 and self.name not in ADAPTIVE else ()

    def voters(self, instance: Instance, size: int) -> int | None:
        """t for each family, or None when none are drawn."""
        if self.scheme is None or self.draws is not None:
            return self.draws
        delta = self.delta / 4 if self.name == "best-of-both" else self.delta
        return _voter_count(self.scheme, self._share(size), max(1, instance.hypotheses.dimension), delta)

    def leaves(self, size: int) -> int:
        """How many ERMs vote, over all families."""
        if self.scheme is not None:
            return sum(split.leaves for split in paper.family_splits(self.scheme, self._share(size)))
        if self.name == "hanneke":
            return 3 ** len(majorities.hanneke_quarters(size))
        if self.name == "bagging":
            return majorities.bootstraps(size, self.delta)
        return 3 if self.name == "majority-of-three" else 1

    def unsplit(self, size: int) -> bool:
        """Whether the learner has a split that this many points leave unused."""
        return self.scheme is not None and self.leaves(size) < self.scheme.branches

    def check_size(self, size: int) -> None:
        least, power = SIZES[self.name]
        if self.scheme is not None:
            parts = self.scheme.parts
            least = least // len(parts) * -(-sum(parts) // min(parts))
        if size < least:
            raise BadInput(f"size {size} is too small for {self.name}, which needs at least {least}")
        if size > 3**power:
            raise BadInput(f"size {_short(size)} is past the limit of {self.name}, 3^{power}")

    def check(self, instance: Instance, size: int) -> None:
        """Refuse a trial that is past a limit, before any work."""
        self.check_size(size)
        leaves, hypotheses = self.leaves(size), instance.hypotheses
        limit = min(MAX_ERM_CALLS, MAX_WORK // _width(instance))
        if leaves > limit:
            raise BadInput(f"size {size} gives {self.name} {leaves} ERM calls, and the limit here is {limit}")
        if (self.voters(instance, size) or 0) > MAX_VOTERS:
            raise BadInput(
                f"{self.name} would draw more than 3^32 voters: part alpha and beta, or lower --voters"
            )
        lists_class = self.name in ("disagreeing-experts", "best-of-both") and instance.tau > 0
        if lists_class and hypotheses.size > experts.MAX_MEMBERS:
            raise BadInput(
                f"{self.name} lists the class, so it takes at most {experts.MAX_MEMBERS} hypotheses"
            )

    def _share(self, size: int) -> int:
        """The points that the scheme's learner gets."""
        return paper.thirds(size)[0] if self.name == "best-of-both" else size


def _width(instance: Instance) -> int:
    """The numbers that one ERM call handles."""
    return max(instance.hypotheses.choices, instance.hypotheses.atoms, len(instance.mass))


def _short(size: int) -> str:
    return str(size) if size < 10**30 else "above 10^30"

"""One family, block by block: the quantities of the induction, exactly."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, isqrt
from typing import Any

import numpy as np
from numpy.random import Generator

from constants.scheme import Scheme
from simulations.anatomy import Anatomy, dissect
from simulations.classifiers import Family
from simulations.erm import ExactERM
from simulations.experiments.plan import Letters, Run
from simulations.experiments.runs.problems import Problem, any_problem, described, noisy, shares
from simulations.experiments.setup import (
    FEW_MISTAKES,
    any_split_size,
    large_split,
    level,
    tau_below,
    tau_for,
    trials_for,
)
from simulations.interfaces import Array
from simulations.samples import Counts
from simulations.split import Split


@dataclass(frozen=True, eq=False)
class Votes:
    """How many of each block's voters err at each z: a row for each block."""

    wrong: Array
    each: int  # voters in a block
    alpha: Fraction

    @cached_property
    def fails(self) -> Array:
        """Where a_i ≥ α."""
        return self.wrong >= ceil(self.alpha * self.each)

    @cached_property
    def others_fail(self) -> Array:
        """For block j, how many blocks i ≠ j have a_i ≥ α."""
        return self.fails.sum(axis=0) - self.fails

    @property
    def joint(self) -> tuple[Array, int]:
        """The average over pairs i ≠ j of a_j where a_i ≥ α, as numerators and their denominator."""
        blocks = len(self.wrong)
        return (self.wrong * self.others_fail).sum(axis=0), self.each * blocks * (blocks - 1)

    @property
    def covered(self) -> tuple[Array, int]:
        """The average over j of a_j where another block fails."""
        return (self.wrong * (self.others_fail > 0)).sum(axis=0), self.each * len(self.wrong)


@dataclass(frozen=True, eq=False)
class Dissection:
    problem: Problem
    scheme: Scheme
    anatomy: Anatomy

    @cached_property
    def losses(self) -> Array:
        """Where each voter of each block errs."""
        losses = self.problem.instance.losses(self.anatomy.family.hypotheses)
        return losses.reshape(self.scheme.branches, -1, losses.shape[1])

    @cached_property
    def votes(self) -> Votes:
        return Votes(self.losses.sum(axis=1), self.losses.shape[1], self.scheme.alpha)

    @property
    def L_alpha(self) -> Fraction:
        return reaching(self.problem, self.anatomy.family, self.scheme.alpha)

    @property
    def G(self) -> Fraction:
        return margin(self.problem, self.anatomy.family, self.scheme)

    @property
    def x(self) -> Fraction:
        mistakes = self.anatomy.leaves @ self.problem.instance.best_wrong
        return Fraction(int(mistakes.max()), self.anatomy.split.kept)

    @cached_property
    def _voters(self) -> tuple[Array, Array]:
        """The different voters, and for each block which of them it has."""
        voters, which = distinct(self.losses.reshape(-1, self.losses.shape[2]))
        has = np.zeros((self.scheme.branches, len(voters)), bool)
        np.put_along_axis(has, which.reshape(len(has), -1), True, axis=1)
        return voters, has

    def worst_voter(self, regions: Array, *, of_other_blocks: bool = False) -> Fraction:
        """The most that a voter errs on its own block's region, or else on another block's."""
        (voters, has), (different, which) = self._voters, distinct(regions)
        owns = np.eye(len(different), dtype=int)[which]
        meet = np.outer(owns.sum(axis=0), has.sum(axis=0)) - owns.T @ has if of_other_blocks else owns.T @ has
        region, voter = np.nonzero(meet)
        return self.problem.mean(distinct(different[region] & voters[voter])[0]).max()

    def on_regions(self, regions: Array) -> Letters:
        """For each block and its region, in floats: its worst voter, and its kept points' deviations."""
        q = np.einsum("jhz,jz->jh", self.losses, regions * self.problem.instance.mass).max(axis=1)
        return {"q": q, "x": float(self.x), **self.problem.deviation(regions, self.anatomy.kept)}


def distinct(masks: Array) -> tuple[Array, Array]:
    """The different rows of at most 62 columns, and which of them each row is."""
    _, first, which = np.unique(
        masks @ (1 << np.arange(masks.shape[1])), return_index=True, return_inverse=True
    )
    return masks[first], which


def reaching(problem: Problem, family: Family, share: Fraction) -> Fraction:
    """The mass on which at least this share of the family errs."""
    return problem.instance.probability(family.at_least(share, problem.instance.x, problem.instance.y))


def erring(problem: Problem, family: Family) -> Any:
    """The share of the family that errs at each z."""
    return shares(family.wrong(problem.instance.x, problem.instance.y), family.voters)


def margin(problem: Problem, family: Family, scheme: Scheme) -> Fraction:
    """G, the mean of ā − 1/B where ā ≥ α."""
    x, y = problem.instance.x, problem.instance.y
    excess = scheme.branches * family.wrong(x, y) - family.voters
    return problem.mean(excess * family.at_least(scheme.alpha, x, y), scheme.branches * family.voters)


def dissections(
    scheme: Scheme, tau: Fraction | None = None, oracle: type[ExactERM] = ExactERM
) -> Run[Dissection]:
    """F(S; ∅) on a large sample."""
    split = large_split(scheme)
    problem = noisy(split.leaf_size, tau or tau_for(split))

    def draw(coins: Generator) -> Dissection:
        sample = Counts(problem.instance, split.size, coins)
        return Dissection(problem, scheme, dissect(sample, oracle(problem.instance, coins), scheme))

    known = {**problem.known, **level(split.size, problem.known["d"]), "m": split.size}
    setting = described(problem.name, f"m = {split.size}", "block by block", oracle=oracle)
    return Run(setting, draw, trials_for(scheme), known, scheme)


def rarely_wrong(scheme: Scheme, coefficient: Fraction) -> Run[Dissection]:
    """τ is so small that this multiple of it stays below 1, as long as h* still errs on each leaf."""
    return dissections(scheme, tau_for(large_split(scheme), tau_below(coefficient), FEW_MISTAKES))


def any_dissections(scheme: Scheme, oracle: type[ExactERM] = ExactERM) -> Run[Dissection]:
    """F(S; T) on instances and sizes that vary. In half of the trials T holds points from no distribution."""
    largest = large_split(scheme).size

    def draw(coins: Generator) -> Dissection:
        split = Split.of(scheme, any_split_size(scheme, largest, coins))
        problem = any_problem(split.leaf_size, coins)
        instance = problem.instance
        carried = coins.integers(2) * coins.integers(
            1 + isqrt(split.leaf_size) // 8, size=(1, len(instance.mass))
        )
        sample, fit = Counts(instance, split.size, coins), oracle(instance, coins, "random")
        return Dissection(problem, scheme, dissect(sample, fit, scheme, carried))

    setting = described("varied instances", f"any m up to {largest}", "any T", oracle=oracle)
    return Run(setting, draw, trials_for(scheme), scheme=scheme)

"""Hypothesis classes on the atoms 0..N−1, each with an exact ERM.

ERM is given a *cost* for each atom: its points labelled −1 less its points labelled +1. Up to a constant, a
hypothesis's mistakes are the costs of the atoms on which it says +1.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import combinations
from math import comb, prod
from typing import Any

import numpy as np

from constants.errors import BadInput
from simulations.interfaces import Array, rows_per_chunk

MAX_ATOMS = 1 << 18
MAX_SHATTER_WORK = 10**8


def need_whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= int(value) <= most:
        raise BadInput(f"{name} = {value} must be a whole number from {least} to {most}")
    return int(value)


class HypothesisClass(ABC):
    """A class whose ERM scores some choices and picks the least. By default a choice is a hypothesis."""

    atoms: int
    dimension: int  # VC
    choices: int

    @abstractmethod
    def scores(self, costs: Array) -> Array:
        """For each row of costs, each choice's cost. It must be exact on arrays of Python integers too."""

    @abstractmethod
    def labels(self, hypotheses: Array) -> Array:
        """For each hypothesis, a row that is True on the atoms where it says +1."""

    @property
    def size(self) -> int:
        """How many hypotheses `members` lists."""
        return self.choices

    def members(self) -> Array:
        return np.arange(self.choices)

    def pick(self, scores: Array, priority: Array | None) -> Array:
        """For each row a hypothesis of least score; among equals, the least priority or else the first."""
        if priority is not None:
            scores = np.where(scores == scores.min(axis=1, keepdims=True), priority, np.inf)
        return scores.argmin(axis=1)

    def votes(self, hypotheses: Array, multiplicities: Array, x: Array) -> Array:
        weights = self._tally(hypotheses[..., None], multiplicities)
        used, step = np.flatnonzero(np.atleast_2d(weights).any(axis=0)), rows_per_chunk(self.atoms)
        votes = np.zeros((*weights.shape[:-1], self.atoms), np.int64)
        for start in range(0, len(used), step):
            some = used[start : start + step]
            votes += weights[..., some] @ self.labels(some)
        return votes[..., x]

    def _tally(self, picks: Array, multiplicities: Array) -> Array:
        """Each choice's total multiplicity, in each trial. `picks` ends in each voter's choices."""
        batch = picks.shape[1:-1]
        cells = picks + self.choices * np.arange(prod(batch)).reshape(*batch, 1)
        weights = np.broadcast_to(multiplicities.T, picks.T.shape).T
        totals = np.bincount(cells.ravel(), weights.ravel(), self.choices * prod(batch))  # exact below 2^53
        return totals.astype(np.int64).reshape(*batch, self.choices)


class Table(HypothesisClass):
    """Any finite class: a row of +1 and −1 for each hypothesis, with a column for each atom."""

    def __init__(self, rows: Any, dimension: int | None = None) -> None:
        try:
            signs = np.asarray(rows)
        except ValueError as error:
            raise BadInput("each row of a table needs one label for each atom") from error
        if signs.ndim != 2 or not signs.size or not (signs.dtype == bool or np.isin(signs, (-1, 1)).all()):
            raise BadInput("a table is a row of +1 and -1 (or of True and False) for each hypothesis")
        self._labels = signs > 0
        self.choices, self.atoms = signs.shape
        self.dimension = (
            vc_dimension(self._labels)
            if dimension is None
            else need_whole("dimension", dimension, 0, self.atoms)
        )

    @cached_property
    def _indicator(self) -> Array:
        return np.ascontiguousarray(self._labels.T, float)

    def scores(self, costs: Array) -> Array:
        return costs @ (self._labels.T.astype(object) if costs.dtype == object else self._indicator)

    def labels(self, hypotheses: Array) -> Array:
        return self._labels[hypotheses]


class Thresholds(HypothesisClass):
    """Hypothesis i, for i = 0..N, says +1 from atom i on."""

    def __init__(self, atoms: int) -> None:
        self.atoms = need_whole("atoms", atoms, 1, MAX_ATOMS)
        self.dimension, self.choices = 1, self.atoms + 1

    def scores(self, costs: Array) -> Array:
        return -_prefix_sums(costs)

    def labels(self, hypotheses: Array) -> Array:
        return np.arange(self.atoms) >= hypotheses[:, None]


class Intervals(HypothesisClass):
    """+1 on one run of atoms. The empty run comes first."""

    def __init__(self, atoms: int) -> None:
        self.atoms = need_whole("atoms", atoms, 2, 2048)
        self._starts, self._stops = (np.append(0, ends) for ends in np.triu_indices(self.atoms + 1, 1))
        self.dimension, self.choices = 2, len(self._starts)

    def scores(self, costs: Array) -> Array:
        below = _prefix_sums(costs)
        return below[:, self._stops] - below[:, self._starts]

    def labels(self, hypotheses: Array) -> Array:
        atoms = np.arange(self.atoms)
        return (self._starts[hypotheses, None] <= atoms) & (atoms < self._stops[hypotheses, None])


class Subsets(HypothesisClass):
    """−1 on exactly d atoms, or on at most d.

    A hypothesis is a row of d choices. For "at most", d blank choices that cost nothing precede the atoms.
    """

    def __init__(self, atoms: int, d: int, *, at_most: bool = False) -> None:
        self.atoms = need_whole("atoms", atoms, 1, MAX_ATOMS)
        self._picked = need_whole("d", d, 1, self.atoms)
        self._blanks = self._picked if at_most else 0
        self.choices = self.atoms + self._blanks
        self.dimension = self._picked if at_most else min(self._picked, self.atoms - self._picked)

    @property
    def size(self) -> int:
        return sum(comb(self.atoms, self._picked - blanks) for blanks in range(self._blanks + 1))

    def members(self) -> Array:
        atoms = range(self._blanks, self.choices)
        return np.array(
            [
                (*range(blanks), *chosen)
                for blanks in range(self._blanks + 1)
                for chosen in combinations(atoms, self._picked - blanks)
            ]
        )

    def scores(self, costs: Array) -> Array:
        return np.hstack([np.zeros((len(costs), self._blanks), costs.dtype), -costs])

    def pick(self, scores: Array, priority: Array | None) -> Array:
        last = self._picked - 1
        worst_taken = np.partition(scores, last, axis=1)[:, [last]]
        order = np.where(
            scores == worst_taken, np.arange(self.choices) if priority is None else priority, np.inf
        )
        order[scores < worst_taken] = -np.inf
        return np.sort(np.argpartition(order, last, axis=1)[:, : self._picked], axis=1)

    def labels(self, hypotheses: Array) -> Array:
        labels = np.ones((len(hypotheses), self.choices), bool)
        np.put_along_axis(labels, hypotheses, False, axis=1)
        return labels[:, self._blanks :]

    def votes(self, hypotheses: Array, multiplicities: Array, x: Array) -> Array:
        against = self._tally(hypotheses, multiplicities)
        return multiplicities.sum(axis=0)[..., None] - against[..., self._blanks + x]


def _prefix_sums(costs: Array) -> Array:
    sums = np.zeros((len(costs), costs.shape[1] + 1), costs.dtype)
    np.cumsum(costs, axis=1, out=sums[:, 1:])
    return sums


def vc_dimension(labels: Array) -> int:
    """The size of the largest set of columns that the rows shatter, by extending shattered sets."""
    columns = np.unique(labels.T, axis=0).astype(np.int64)
    largest, work = 0, 0
    ceiling = len(np.unique(labels, axis=0)).bit_length() - 1
    pending = [(0, 0, np.zeros(len(labels), np.int64))]  # a set's size, its next column, each row's pattern
    while pending and largest < ceiling:
        size, first, patterns = pending.pop()
        extended = 2 * patterns + columns[first:]
        work += extended.size + 5000
        if work > MAX_SHATTER_WORK:
            raise BadInput("this table's VC dimension takes too long to compute: pass dimension=")
        seen = np.zeros((len(extended), 2 << size), bool)
        np.put_along_axis(seen, extended, True, axis=1)
        for column in np.flatnonzero(seen.all(axis=1))[::-1]:
            largest = max(largest, size + 1)
            pending.append((size + 1, first + column + 1, extended[column]))
    return largest

"""The paper's recursive split (Algorithms 1 and 2), for any scheme."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from constants.scheme import Scheme
from simulations.interfaces import Array, Sample, rows_per_chunk

S = TypeVar("S", bound=Sample)


@dataclass(frozen=True)
class Split:
    """The shape of Split(S; T). It reads the first `size` points of a sample."""

    branches: int  # B
    shrink: int  # R = B r
    size: int  # |S|, after trimming
    depth: int  # levels of recursion

    @classmethod
    def of(cls, scheme: Scheme, available: int) -> Split:
        """The split of `available` points, trimmed to m₀ R^l. Points that are not split are not trimmed."""
        power = 1
        while power * scheme.shrink <= available:
            power *= scheme.shrink
        size, depth = available // power * power, 0
        while size // scheme.shrink**depth >= scheme.split_from:
            depth += 1
        return cls(scheme.branches, scheme.shrink, size if depth else available, depth)

    @property
    def leaves(self) -> int:
        return self.branches**self.depth

    @property
    def block(self) -> int:
        return self.size // self.branches

    @property
    def active(self) -> int:
        return self.size // self.shrink

    @property
    def kept(self) -> int:
        return self.block - self.active

    @property
    def child(self) -> Split:
        """The split of one block's active points."""
        return replace(self, size=self.active, depth=self.depth - 1)

    @property
    def leaf_size(self) -> int:
        """The points in each training sequence, T aside."""
        return self.kept + self.child.leaf_size if self.depth else self.size

    def blocks(self, sample: S) -> list[S]:
        return sample.cut([self.block] * self.branches)

    def sequences(self, sample: Sample, carried: Array | None = None) -> Iterator[Array]:
        """Split(S; T) in the paper's order, as stacks of bounded size. `carried` is T, a stack of one row."""
        return self._below(
            sample, np.zeros(1, np.int64), carried, rows_per_chunk(sample.width(self.leaf_size))
        )

    def _below(self, sample: Sample, starts: Array, carried: Array | None, chunk: int) -> Iterator[Array]:
        """The sequences of several calls at once: one for each start, with the same row of `carried`."""
        if self.depth == 0:
            whole = sample.runs(starts, self.size)
            yield whole if carried is None else sample.join(whole, carried)
            return
        # A block whose active points are not split again ends up whole in its leaf: read it in one go.
        skipped = 0 if self.depth == 1 else self.active
        total = len(starts) * self.branches
        for first in range(0, total, chunk):
            call, block = np.divmod(np.arange(first, min(first + chunk, total)), self.branches)
            block_starts = starts[call] + block * self.block
            gathered = sample.runs(block_starts + skipped, self.block - skipped)
            if carried is not None:
                gathered = sample.join(gathered, carried[call])
            if self.depth == 1:
                yield gathered
            else:
                yield from self.child._below(sample, block_starts, gathered, chunk)


def outer_cut(size: int, parts: tuple[int, ...]) -> list[int]:
    """Sizes in the ratio of `parts`, rounded down. The last part takes what is left."""
    leading = [size * part // sum(parts) for part in parts[:-1]]
    return [*leading, size - sum(leading)]

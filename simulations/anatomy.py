"""A family with the samples behind it, for experiments that look inside the proof."""

from dataclasses import dataclass

import numpy as np

from constants.errors import BadInput
from constants.scheme import Scheme
from simulations.classifiers import Family
from simulations.interfaces import Array, Oracle
from simulations.samples import Tallied
from simulations.split import Split


@dataclass(frozen=True, eq=False)
class Anatomy:
    """F(S; T) and its samples. Each sample is a row of counts of the instance's labelled atoms."""

    split: Split
    family: Family
    leaves: Array  # each voter's training sequence, T included
    blocks: Array  # each top-level block
    kept: Array  # and its kept points


def dissect(sample: Tallied, oracle: Oracle, scheme: Scheme, carried: Array | None = None) -> Anatomy:
    """Train F(S; T) block by block, holding every leaf in memory. `carried` is T, a stack of one row."""
    split = Split.of(scheme, sample.size)
    if not split.depth:
        raise BadInput(
            f"size {sample.size} is too small to split: this scheme splits from {scheme.split_from}"
        )
    blocks = split.blocks(sample)
    kept, stacks = [], []
    for block in blocks:
        active, rest = block.cut([split.active, split.kept])
        kept.append(rest.whole())
        stacks += list(split.child.sequences(active, kept[-1] if carried is None else kept[-1] + carried))
    leaves = np.concatenate(stacks)
    whole_blocks = np.concatenate([block.whole() for block in blocks])
    return Anatomy(split, Family.fit(oracle, [leaves]), leaves, whole_blocks, np.concatenate(kept))

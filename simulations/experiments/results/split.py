"""The split: its sizes, its calls, and the independence that the proof takes from it."""

from collections.abc import Iterator

import numpy as np

from constants.expr import all_of, eq, implies, symbols
from constants.scheme import Scheme
from constants.symbols import B, m, r
from simulations.experiments.plan import Letters, Plan, argued, broken, tightened
from simulations.experiments.runs.layout import (
    Layout,
    Positions,
    layouts,
    outer_layouts,
    points,
    sequences,
    shared_points,
)
from simulations.experiments.setup import constants_of

n_block, n_active, n_kept, levels, leaves, child = symbols("n_block n_active n_kept l leaves leaves_child")
shared, missing, size = symbols("shared missing size")


def split(scheme: Scheme) -> Iterator[Plan]:
    run, leaking, given = layouts(scheme), broken(layouts(scheme, leaks=True)), constants_of(scheme, "own")
    yield argued(
        "split.cut",
        "B equal blocks, each with 1/r active and the rest kept",
        all_of(eq(B * n_block, m), eq(r * n_active, n_block), eq(n_active + n_kept, n_block)),
        run,
        _sizes,
        leaking,
        given,
    )
    yield argued(
        "split.leaves",
        "A call returns one sequence, or the lists of B calls",
        all_of(implies(levels < 1, eq(leaves, 1)), implies(levels >= 1, eq(leaves, B * child))),
        run,
        _calls,
        tightened(B=B - 1),
        given,
    )
    yield argued(
        "split.independent",
        "Kept points train all of their block's voters, and no other block's",
        all_of(eq(shared, 0), eq(missing, 0)),
        run,
        _overlaps,
        leaking,
    )
    yield Plan(
        "split.trim",
        "bite",
        "Trimming keeps more than half of the sample",
        2 * m > size,
        run,
        lambda layout: {"m": points(layout.leaves), "size": layout.sample.size},
        tightened(m=2 * m / 3),
    )


def outer_cut(result: str, scheme: Scheme) -> Plan:
    return argued(
        f"{result}.independent",
        "No point trains two families, or a family and the tie-breaker",
        eq(shared, 0),
        outer_layouts(scheme),
        lambda parts: {"shared": shared_points(parts)},
        broken(outer_layouts(scheme, leaks=True)),
    )


def _sizes(layout: Layout) -> Letters:
    parts = {"n_block": layout.by_block, "n_active": layout.active, "n_kept": layout.anatomy.kept}
    sizes = {name: np.array([points(runs) for runs in blocks]) for name, blocks in parts.items()}
    return {**sizes, "m": layout.anatomy.split.size}


def _calls(layout: Layout) -> Letters:
    """The leaves of a call at each level, from the top to the one that is not split."""
    split, counts = layout.anatomy.split, [len(layout.leaves)]
    while split.depth:
        split = split.child
        counts.append(len(sequences(Positions(split.size), layout.scheme)))
    return {
        "l": np.arange(len(counts))[::-1],
        "leaves": np.array(counts),
        "leaves_child": np.array([*counts[1:], 0]),
    }


def _overlaps(layout: Layout) -> Letters:
    """Points that lie in two blocks or are both kept and active, and kept points that a voter lacks."""
    kept = layout.anatomy.kept
    starts, stops = np.moveaxis(layout.by_block, -1, 0)
    held = (
        (np.minimum(stops, kept[:, None, :, 1]) - np.maximum(starts, kept[:, None, :, 0]))
        .clip(0)
        .sum(axis=-1)
    )
    return {
        "shared": shared_points(list(layout.by_block)) + shared_points([kept, layout.active]),
        "missing": kept[..., 1] - kept[..., 0] - held,
    }

"""Differential evolution on the unit cube, for a batch of problems at once.

The costs have kinks, whole-number coordinates and a constraint, so no gradient is used. One evaluation
serves every member of every problem, which is what makes a whole frontier cheap.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

MEMBERS = 48
ELITE = 12
CROSSOVER = 0.9


def minimise(cost: Callable[[Array], Array], problems: int, dimensions: int, generations: int) -> Array:
    """Each problem's best point. `cost` maps (problems, members, dimensions) to (problems, members).

    All problems share the same coins, so an answer does not depend on what else is in the batch.
    """
    coins = np.random.default_rng(0)
    members = np.tile(coins.random((MEMBERS, dimensions)), (problems, 1, 1))
    costs = cost(members)
    rows = np.arange(problems)
    for _ in range(generations):
        leaders = costs.argsort(axis=1, kind="stable")[:, coins.integers(ELITE, size=MEMBERS)]
        first, second = coins.permutation(MEMBERS), coins.permutation(MEMBERS)
        step = members[rows[:, None], leaders] - members + members[:, first] - members[:, second]
        moved = members + coins.uniform(0.4, 1, (MEMBERS, 1)) * step
        # Halfway to a wall and no further, so that members do not pile up on it.
        moved = np.clip(moved, members / 2, (members + 1) / 2)
        trial = np.where(coins.random((MEMBERS, dimensions)) < CROSSOVER, moved, members)
        trial_costs = cost(trial)
        better = trial_costs <= costs
        members, costs = np.where(better[..., None], trial, members), np.where(better, trial_costs, costs)
    return members[rows, costs.argmin(axis=1)]

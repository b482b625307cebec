"""Search in floats, and round. Nothing here proves anything."""

from collections.abc import Sequence
from itertools import groupby, islice
from operator import itemgetter

import numpy as np

from certify.explore.evolution import Array, minimise
from certify.explore.rounding import rounded
from certify.explore.space import INADMISSIBLE, RANGES, Space
from certify.explore.task import Task
from constants.scheme import Scheme
from simulations.parallel import HERE, Workers, ordered_map

BATCH = 16
NEIGHBOURS = (-1, 1)


def search(tasks: Sequence[Task], workers: Workers = HERE) -> list[Scheme | None]:
    """The best scheme found for each task, or None when none was found that meets its lead."""
    runs = [list(run) for _, run in groupby(tasks, _shape)]
    batches = [run[start : start + BATCH] for run in runs for start in range(0, len(run), BATCH)]
    return [scheme for found in ordered_map(_search_batch, batches, workers) for scheme in found]


def _shape(task: Task) -> object:
    return task.learner, task.sampled, task.held.keys(), task.setting


def _search_batch(tasks: Sequence[Task]) -> list[Scheme | None]:
    found = _optima(tasks)
    if "branches" not in tasks[0].held:
        # The best threshold moves with B, so a population can settle one B away from the best.
        branches = np.array([[point["B"] + step] for point, _ in found for step in NEIGHBOURS])
        nearby = iter(_optima([task for task in tasks for _ in NEIGHBOURS], branches))
        found = [min(first, *islice(nearby, len(NEIGHBOURS)), key=itemgetter(1)) for first in found]
    return [
        rounded(task, point) if cost < INADMISSIBLE else None
        for task, (point, cost) in zip(tasks, found, strict=True)
    ]


def _optima(tasks: Sequence[Task], branches: Array | None = None) -> list[tuple[dict[str, float], float]]:
    """Each task's best parameters, and their cost."""
    space = Space(tasks, branches)
    best = minimise(space.cost_with_room, len(tasks), len(RANGES))[:, None]
    columns = {
        name: np.broadcast_to(values, (len(tasks), 1)) for name, values in space.parameters(best).items()
    }
    return [
        ({name: float(column[row, 0]) for name, column in columns.items()}, cost)
        for row, cost in enumerate(space.cost_with_room(best)[:, 0])
    ]

"""Search in floats, and round. Nothing here proves anything."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from certify.explore.evolution import minimise
from certify.explore.rounding import rounded
from certify.explore.space import INADMISSIBLE, RANGES, Space
from certify.explore.task import Task
from constants.scheme import Scheme
from simulations.parallel import HERE, Workers, ordered_map

BATCH = 16


def search(tasks: Sequence[Task], workers: Workers = HERE) -> list[Scheme | None]:
    """The best scheme found for each task, or None when none was found that meets its lead."""
    runs = [list(run) for _, run in groupby(tasks, _shape)]
    batches = [run[start : start + BATCH] for run in runs for start in range(0, len(run), BATCH)]
    return [scheme for found in ordered_map(_search_batch, batches, workers) for scheme in found]


def _shape(task: Task) -> object:
    return task.learner, task.sampled, task.held.keys(), task.setting


def _search_batch(tasks: Sequence[Task]) -> list[Scheme | None]:
    space = Space(tasks)
    best = minimise(lambda cube: space.cost(space.parameters(cube)), len(tasks), len(RANGES))
    found = space.parameters(best[:, None])
    columns = {name: np.broadcast_to(values, (len(tasks), 1))[:, 0] for name, values in found.items()}
    return [
        rounded(task, {name: float(column[row]) for name, column in columns.items()})
        if cost < INADMISSIBLE
        else None
        for row, (task, cost) in enumerate(zip(tasks, space.cost(found)[:, 0], strict=True))
    ]

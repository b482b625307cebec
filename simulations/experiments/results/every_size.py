"""A learner's bound for every m, at a size just short of an admissible one, so that it is trimmed."""

from collections.abc import Iterator

from constants.bounds import EVERY_SIZE
from constants.scheme import Scheme
from constants.table import Route
from simulations.experiments.plan import Plan
from simulations.experiments.results.top_level import final_bound, hard_instance, with_lead
from simulations.experiments.runs.learners import large_size, trainings


def every_size(scheme: Scheme) -> Iterator[Plan]:
    yield from _trimmed("every-size", scheme, "paper")


def own_every_size(scheme: Scheme) -> Iterator[Plan]:
    yield from _trimmed("own-every-size", scheme, "own")


def _trimmed(result: str, scheme: Scheme, route: Route) -> Iterator[Plan]:
    run = trainings(scheme, hard_instance(scheme, route), size=large_size(scheme) - sum(scheme.parts))
    yield from with_lead(final_bound(f"{result}.bound", run, scheme, route, EVERY_SIZE))

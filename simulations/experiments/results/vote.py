"""The plain majority of the drawn voters: §3.1, and this project's smaller lead."""

from collections.abc import Iterator

from constants.expr import implies, num, symbols
from constants.scheme import Scheme
from constants.table import Route
from simulations.experiments.plan import Letters, Plan, argued, broken
from simulations.experiments.results.top_level import final_bound, hard_instance, with_lead
from simulations.experiments.runs.families import erring
from simulations.experiments.runs.learners import Training, answering, any_trainings, trainings
from simulations.experiments.runs.problems import Contrary

wrong, a_hat = symbols("wrong a_hat")


def vote(scheme: Scheme) -> Iterator[Plan]:
    yield from _bounds("3.1", scheme, "paper")
    run = any_trainings(scheme)
    yield argued(
        "3.1.rule",
        "The majority errs only where half of its voters do",
        implies(wrong > 0, a_hat >= num("1/2")),
        run,
        _rule,
        broken(answering(run, "with all leaves voting in place of those drawn", lambda drawn: drawn.whole)),
    )


def own_vote(scheme: Scheme) -> Iterator[Plan]:
    yield from _bounds("vote", scheme, "own")


def _bounds(result: str, scheme: Scheme, route: Route) -> Iterator[Plan]:
    instance = hard_instance(scheme, route)
    bound = final_bound(f"{result}.bound", trainings(scheme, instance), scheme, route)
    yield from with_lead(bound, broken(trainings(scheme, instance, oracle=Contrary)))


def _rule(trial: Training) -> Letters:
    return {"wrong": trial.wrong.astype(int), "a_hat": erring(trial.problem, trial.classifier)}

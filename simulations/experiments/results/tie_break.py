"""Theorem D.1: the tie-break learner, and each of its two ways to err."""

from collections.abc import Iterator
from fractions import Fraction

from constants.bounds import three_terms
from constants.expr import all_of, any_of, eq, symbols, var
from constants.scheme import Scheme
from constants.symbols import beta, e1, e2, g0, h1, h2, tau
from constants.table import Route
from simulations.experiments.plan import Letters, Plan, argued, broken, tightened
from simulations.experiments.results.split import outer_cut
from simulations.experiments.results.top_level import (
    final_bound,
    hard_instance,
    measured_tie,
    tie_region,
    tie_wrong,
    trapping,
    with_lead,
)
from simulations.experiments.runs.families import distinct, erring
from simulations.experiments.runs.learners import Training, answering, any_trainings, trainings
from simulations.experiments.runs.problems import MEASURED_ERM, Contrary

wrong, a1, a2, tie_errs, Joint, Tie, q_max, rival = symbols("wrong a1 a2 tie_errs Joint Tie q_max rival")


def tie_break(scheme: Scheme) -> Iterator[Plan]:
    bound, lead = _bounds("D.1", scheme, "paper")
    yield from (bound, lead)
    on_trap = trainings(scheme, trapping)
    yield bound.in_the_limit(
        "both families are confidently wrong on at most g₀·τ/(1 − β) (case 1)",
        tightened(g0=Fraction(3, 4)),
        name="confident",
        run=on_trap,
        claim=var("Both") <= three_terms(g0, h1, h2) / (1 - beta),
        measure=_both_confident,
    )
    yield bound.in_the_limit(
        "the tie-breaker errs in its region on at most τ (case 2)",
        tightened(tau=9 * tau / 10),
        name="tie",
        run=on_trap,
        claim=Tie <= three_terms(1, e1, e2),
        measure=lambda trial: {
            "Tie": trial.problem.instance.probability(tie_wrong(trial) & tie_region(trial))
        },
    )
    yield from _facts(scheme)
    yield outer_cut("D.1", scheme)


def own_tie_break(scheme: Scheme) -> Iterator[Plan]:
    yield from _bounds("tie-break", scheme, "own")


def _bounds(result: str, scheme: Scheme, route: Route) -> Iterator[Plan]:
    run = trainings(scheme, hard_instance(scheme, route))
    yield from with_lead(final_bound(f"{result}.bound", run, scheme, route), tightened(lead=Fraction(9, 5)))


def _facts(scheme: Scheme) -> Iterator[Plan]:
    run = any_trainings(scheme)
    yield Plan(
        "D.1.tie-measured",
        "bite",
        "Case 2 at any size: the tie-breaker against the best rival, with the measured deviations",
        Tie <= MEASURED_ERM,
        run,
        measured_tie,
        broken(any_trainings(scheme, oracle=Contrary)),
    )
    yield argued(
        "D.1.rule",
        "The classifier errs only with both confident families, or with the tie-breaker in its region",
        any_of(
            eq(wrong, 0),
            all_of(a1 >= 1 - beta, a2 >= 1 - beta),
            all_of(eq(tie_errs, 1), any_of(a1 > beta, a2 > beta)),
        ),
        run,
        _rule,
        broken(answering(run, "with the majority in place of the tie-breaker", lambda learnt: learnt.jury)),
        {"beta": scheme.beta},
    )
    yield argued(
        "D.1.worst-voter",
        "Where the second family errs, the first's average is at most its worst voter's error",
        Joint <= q_max,
        run,
        _worst_voter,
        tightened(q_max=9 * q_max / 10),
    )
    yield argued(
        "D.1.rival",
        "h* errs inside the region of doubt on at most τ",
        rival <= tau,
        run,
        _rival,
        tightened(tau=9 * tau / 10),
    )


def _both_confident(trial: Training) -> Letters:
    instance = trial.problem.instance
    stands = trial.classifier.jury.decide(instance.x)[0]
    return {"Both": instance.probability(stands & trial.wrong)}


def _rule(trial: Training) -> Letters:
    first, second = (erring(trial.problem, family) for family in trial.classifier.jury.families)
    return {
        "wrong": trial.wrong.astype(int),
        "a1": first,
        "a2": second,
        "tie_errs": tie_wrong(trial).astype(int),
    }


def _worst_voter(trial: Training) -> Letters:
    problem, jury = trial.problem, trial.classifier.jury
    (first, second), x, y = jury.families, problem.instance.x, problem.instance.y
    region = second.at_least(jury.beta, x, y)
    voters = distinct(problem.instance.losses(first.hypotheses) & region)[0]
    return {
        "Joint": problem.mean(first.wrong(x, y) * region, first.voters),
        "q_max": problem.mean(voters).max(),
    }


def _rival(trial: Training) -> Letters:
    instance = trial.problem.instance
    return {"rival": instance.probability(instance.best_wrong & tie_region(trial)), "tau": instance.tau}

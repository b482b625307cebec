"""One family as the learner trains it, with the voters that are drawn from it."""

from dataclasses import dataclass

from numpy.random import Generator

from constants.errors import BadInput
from constants.scheme import Scheme
from constants.voters import voter_count
from simulations.classifiers import Family
from simulations.erm import ExactERM
from simulations.experiments.plan import Run
from simulations.experiments.runs.problems import Problem, described
from simulations.experiments.setup import DELTA, constants_of, large_split, level, trials_for
from simulations.learners import MAX_VOTERS, paper
from simulations.samples import Counts


@dataclass(frozen=True, eq=False)
class Draw:
    problem: Problem
    drawn: Family


def draws(
    scheme: Scheme,
    problem: Problem,
    *,
    shares: int = 1,
    voters: int | None = None,
    oracle: type[ExactERM] = ExactERM,
) -> Run[Draw]:
    """`voters` draws, or else the scheme's t at δ/shares, with the mass μ that this t may mislead on."""
    size, d = large_split(scheme).size, problem.instance.hypotheses.dimension
    known = {**problem.known, **level(size, d, shares), "m": size}
    if voters is None and scheme.voters is not None:
        voters = voter_count(scheme, size, d, DELTA / shares)
        known["mu"] = level(size, d, shares * constants_of(scheme, "own")["k_t"])["w"]
    if voters is not None:
        known["t"] = voters
        if voters > MAX_VOTERS:
            raise BadInput(
                "this scheme would draw more than 3^32 voters: part alpha and beta, or lower --voters"
            )

    def draw(coins: Generator) -> Draw:
        sample, fit = Counts(problem.instance, size, coins), oracle(problem.instance, coins)
        return Draw(problem, paper.vote(sample, fit, scheme, voters, coins))

    setting = described(
        problem.name, f"m = {size}", f"t = {voters}" if voters else "all voters", oracle=oracle
    )
    return Run(setting, draw, trials_for(scheme), known, scheme)

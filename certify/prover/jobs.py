"""What the worker process does. A proof stays pickled outside it, as reading one would load the solvers."""

import pickle
from dataclasses import replace

from certify.prover.decide import decide
from certify.prover.problem import Decision, Problem


def solve(problem: Problem, timeout: float | None) -> tuple[Decision, bytes]:
    decision = decide(problem, timeout=timeout)
    return replace(decision, proof=None), pickle.dumps(decision)


def explanation(problem: Problem, pickled: bytes) -> str:
    from certify.prover.explain import explain

    return explain(problem, pickle.loads(pickled))

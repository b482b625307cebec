"""Decide every step of a proof, and pass the status upward."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from certify.calculus.proof import Proof
from certify.calculus.records import Step
from certify.calculus.trusted import TRUSTED
from certify.prover.decide import decide
from certify.prover.problem import Contradiction, Decision, Problem
from constants.errors import BadInput
from constants.expr import Expr
from constants.reading import Reading

Status = Literal["proved", "refuted", "unknown"]


def worst(statuses: Iterable[Status]) -> Status:
    seen = set(statuses)
    return "refuted" if "refuted" in seen else "unknown" if "unknown" in seen else "proved"


@dataclass(frozen=True, eq=False)
class CheckedStep:
    """Only a step that is itself false is refuted. One that rests on it is unknown."""

    step: Step
    status: Status
    reason: str = ""
    counterexample: Mapping[str, Expr] | None = None
    fails_itself: bool = False

    @property
    def assumed_by_user(self) -> bool:
        return self.step.kind == "cited" and self.step.instance_of not in TRUSTED


@dataclass(frozen=True, eq=False)
class CheckedResult:
    """The status is the proof's: "refuted" says that a step it rests on is false, not that its claim is."""

    proof: Proof
    status: Status
    steps: tuple[CheckedStep, ...]
    rests_on: tuple[CheckedResult, ...]

    @property
    def id(self) -> str:
        return self.proof.id

    def ancestry(self) -> list[CheckedResult]:
        """All that this result rests on, each before its users, and the result itself last."""
        return list(dict.fromkeys([*(old for used in self.rests_on for old in used.ancestry()), self]))

    def failures(self) -> list[tuple[CheckedResult, CheckedStep]]:
        """The steps, here or below, that are the reason for a status other than proved."""
        return [(result, step) for result in self.ancestry() for step in result.steps if step.fails_itself]


def problem_of(proof: Proof, step: Step) -> Problem | None:
    """The very problem that decides `step`."""
    return at_values(proof.reading, step.problem) if step.problem and step.at_values else step.problem


def at_values(reading: Reading | None, problem: Problem) -> Problem:
    values = reading.values if reading else {}
    assumptions = tuple(formula.subs(values) for formula in problem.assumptions)
    return Problem(problem.claim.subs(values), assumptions, problem.integers)


class Checker:
    """Checks proofs. A problem is decided once, so a second scheme costs only the steps at its values."""

    def __init__(self) -> None:
        self._decisions: dict[Problem, Decision | Contradiction] = {}
        self._results: dict[Proof, CheckedResult] = {}
        self._open: set[Proof] = set()

    def check(self, proof: Proof) -> CheckedResult:
        if proof in self._open:
            raise BadInput(f"{proof.id} rests on itself")
        known = self._results.get(proof)
        if known is None or len(known.steps) < len(proof.steps):
            self._open.add(proof)
            try:
                self._results[proof] = self._check(proof)
            finally:
                self._open.remove(proof)
        return self._results[proof]

    def decide(self, problem: Problem) -> Decision:
        decision = self._remembered(problem)
        if isinstance(decision, Contradiction):
            return Decision("unknown", None, "its premises contradict each other, so it shows nothing", None)
        return decision

    def _remembered(self, problem: Problem) -> Decision | Contradiction:
        if problem not in self._decisions:
            try:
                self._decisions[problem] = decide(problem)
            except Contradiction as contradiction:
                self._decisions[problem] = contradiction
            except BadInput:  # the claim has no variables and no value
                self._decisions[problem] = Decision("refuted", {}, "the claim is undefined", None)
        return self._decisions[problem]

    def _check(self, proof: Proof) -> CheckedResult:
        if not proof.statements:
            raise BadInput(f"{proof.id} concludes nothing: end it with conclude()")
        steps = proof.steps
        used = {step: self.check(home) for step in steps if (home := _proof_behind(step))}
        own = [*self._model(proof), *(self._step(proof, step) for step in steps)]
        shaky = [item.step.name for item in own if item.fails_itself and item.step.underpins_all]
        checked: dict[Step, CheckedStep] = {}
        for item in own:
            doubts = [
                fact.name for fact in item.step.uses if fact in checked and checked[fact].status != "proved"
            ]
            doubts += [used[item.step].id] if item.step in used and used[item.step].status != "proved" else []
            doubts += [name for name in shaky if name != item.step.name]
            if doubts and item.status != "refuted":
                item = CheckedStep(item.step, "unknown", f"rests on {doubts[0]}, which is not proved")
            checked[item.step] = item
        rests_on = tuple(dict.fromkeys(used.values()))
        status = worst(part.status for part in (*checked.values(), *rests_on))
        return CheckedResult(proof, status, tuple(checked.values()), rests_on)

    def _step(self, proof: Proof, step: Step) -> CheckedStep:
        problem = problem_of(proof, step)
        if problem is None:
            return CheckedStep(step, "proved")
        decision = self.decide(problem)
        failed = decision.verdict != "proved"
        return CheckedStep(
            step, decision.verdict, decision.reason if failed else "", decision.counterexample, failed
        )

    def _model(self, proof: Proof) -> list[CheckedStep]:
        """Nothing, once the assumptions are shown to have a model. Contradictory ones prove nothing."""
        if not proof.assumptions:
            return []
        letters = frozenset().union(*(fact.claim.variables for fact in proof.assumptions))
        facts = (*proof.assumptions, *(fact for fact in proof.ranges if fact.name in letters))
        formulas = tuple(part for fact in facts for part in fact.claim.conjuncts())
        problem = at_values(
            proof.reading, Problem(formulas[0], formulas, frozenset(proof.integers & letters))
        )
        decision = self._remembered(problem)
        if isinstance(decision, Contradiction):
            raise BadInput(f"the assumptions of {proof.id} contradict each other")
        if decision.verdict == "proved":
            return []
        step = Step(
            "assumptions", formulas[0], kind="derived", provenance=proof.provenance, underpins_all=True
        )
        return [CheckedStep(step, "unknown", "no point was found at which the assumptions hold", None, True)]


def _proof_behind(step: Step) -> Proof | None:
    statement = step.instance_of
    return statement.proof if statement and statement.descends_on is None else None

"""The labelled claims and traps. Effort limits the search, so a slow machine gives the same answers."""

import json
from pathlib import Path

import pytest

from certify.parser import parse_expression
from certify.prover.isolation import PROVER, Stopped
from certify.prover.question import read_question
from constants.errors import BadInput
from tests.support.audit import refutes

CLAIMS, TRAPS = (
    json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text()) for name in ("claims", "traps")
)


def problem_of(case):
    return read_question(case["claim"], case["assume"], case["integers"]).problem


def verdict_of(case):
    problem = problem_of(case)
    try:
        decision, _ = PROVER.call("solve", problem, None, seconds=120)
    except Stopped as stop:
        pytest.fail(f"the limit on effort did not end the search on {case['id']}: {stop}")
    if decision.verdict == "refuted":
        assert refutes(problem, decision.counterexample) is not False, case["id"]
    return decision.verdict


def test_nearly_every_claim_is_decided_and_none_wrongly():
    verdicts = {case["id"]: verdict_of(case) for case in CLAIMS}
    wrong = [
        case["id"] for case in CLAIMS if verdicts[case["id"]] == ("refuted" if case["truth"] else "proved")
    ]
    unknown = [name for name, verdict in verdicts.items() if verdict == "unknown"]
    assert not wrong
    assert len(unknown) <= 2, unknown


def test_each_false_label_has_a_witness():
    for case in CLAIMS:
        if not case["truth"]:
            witness = {name: parse_expression(text) for name, text in case["witness"].items()}
            assert refutes(problem_of(case), witness), case["id"]


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["id"])
def test_a_trap_gets_its_best_answer(trap, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    try:
        verdict = verdict_of(trap)
    except BadInput:
        verdict = "error"
    assert verdict == trap["best"]
    assert not list(tmp_path.iterdir())

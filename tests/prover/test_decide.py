"""The search decides a sample of each kind of claim, the same way every time."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from certify.parser import parse_claim
from certify.prover.decide import decide, refute
from certify.prover.explain import explain
from certify.prover.kernel.check import Checker
from certify.prover.kernel.solver import session
from certify.prover.kernel.terms import Rejected
from certify.prover.problem import Contradiction, Problem
from constants.errors import BadInput


def problem(line):
    """Read "assumption; ... |- claim", in which n, m and k are integers."""
    given, claim = line.split("|-")
    assumptions = tuple(parse_claim(part) for part in given.split(";") if part.strip())
    return Problem(parse_claim(claim), assumptions, frozenset("nmk"))


def twins():
    """A line marks where a true claim and a false one differ as {true|false}."""
    for line in Path(__file__).with_name("claims_by_method.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            before, rest = line.split("{")
            options, after = rest.split("}")
            yield pytest.param(*(before + option + after for option in options.split("|")), id=line[-60:])


@pytest.mark.parametrize(("true", "false"), list(twins()))
def test_a_claim_is_proved_and_its_false_twin_refuted(true, false):
    decision = pickle.loads(pickle.dumps(decide(problem(true))))
    assert decision.verdict == "proved"
    assert explain(problem(true), decision)
    assert refute(problem(false)) is not None
    with session():
        Checker(problem(true)).check(decision.proof)
        with pytest.raises(Rejected):
            Checker(problem(false)).check(decision.proof)


def test_a_true_claim_is_not_refuted():
    assert refute(problem("x > 0 |- ln(x) <= x - 1")) is None


@pytest.mark.parametrize(
    "line",
    [
        "x > 1; x < 0 |- x > 5",
        "3*n > 1; 3*n < 2 |- n > 5",
        "exp(x) < x |- 1 > 0",
        "x > 1 or x < -1; x^2 < 1 |- x > 5",
    ],
)
def test_contradictory_assumptions_prove_nothing(line):
    with pytest.raises(Contradiction):
        decide(problem(line))


@pytest.mark.parametrize("claim", ["1/0 > 0", "ln(sqrt(2)^2 - 2) < 0", "(-8)^(1/3) < 0"])
def test_an_undefined_constant_is_bad_input(claim):
    with pytest.raises(BadInput, match="undefined"):
        decide(problem("|- " + claim))


def test_a_refutation_says_whether_the_claim_is_undefined():
    assert "undefined" in decide(problem("|- x/x >= 1")).reason
    assert "false" in decide(problem("|- x >= 1")).reason


def test_a_spent_time_out_is_unknown():
    decision = decide(problem("x >= 0 |- ln(1+x) >= 2*x/(2+x)"), timeout=0)
    assert (decision.verdict, decision.reason) == ("unknown", "no proof or counterexample was found in time")


def test_an_explanation_reads_as_an_argument():
    claim = problem("x >= 0 |- ln(1+x) >= x - x^2/2 + x^3/3 - x^4/4")
    assert "it suffices to check x = 0, and the derivative in x" in explain(claim, decide(claim))
    claim = problem("x >= 0 |- x > 0")
    assert explain(claim, decide(claim)).startswith("Take x = 0.")


SCRIPT = """
import sys
from certify.parser import parse_claim
from certify.prover.decide import decide
from certify.prover.problem import Problem
given = tuple(map(parse_claim, ["0 < p < 1", "0 < q < 1"]))
claims = [f"p*ln(p/q) + (1-p)*ln((1-p)/(1-q)) >= {c}*(p-q)^2" for c in sys.argv[1:]]
decisions = [decide(Problem(parse_claim(claim), given)) for claim in claims]
print(decisions[-2:], "sympy" in sys.modules)
"""


def test_answers_depend_neither_on_hashing_nor_on_earlier_calls():
    outputs = {
        subprocess.run(
            [sys.executable, "-c", SCRIPT, *constants],
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
            text=True,
        ).stdout
        for seed, constants in (("1", ["2", "2.01"]), ("2", ["1", "3", "2", "2.01"]))
    }
    (output,) = outputs
    assert "proved" in output and "refuted" in output and output.endswith("False\n")

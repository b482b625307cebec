"""`certify prove`: decide one inequality, or find the best constant in it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from certify.cli.options import Json, number
from certify.cli.output import Exit, print_json
from constants.errors import BadInput, unknown_name

if TYPE_CHECKING:
    from certify.prover.api import Answer
    from certify.prover.best import Best
    from certify.prover.question import Point, Question

EXAMPLE = 'certify prove "ln(1+x) >= 2x/(2+x)" --assume "x >= 0" --explain'
# A claim may start with a minus sign, and must not then be read as options: `-h^2 <= 0` is no call for help.
SETTINGS = {
    "context_settings": {
        "ignore_unknown_options": True,
        "allow_extra_args": True,
        "help_option_names": ["--help"],
    }
}
_STATUS = {"proved": Exit.HOLDS, "refuted": Exit.REFUTED, "unknown": Exit.UNKNOWN}


def run(
    context: typer.Context,
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help="In quotes: plain text, Unicode or LaTeX.")],
    assume: Annotated[
        list[str] | None, typer.Option("--assume", metavar="A", help='Such as "0 < x < 1". May be repeated.')
    ] = None,
    integer: Annotated[
        list[str] | None,
        typer.Option("--integer", metavar="n", help="A whole-number variable. May be repeated."),
    ] = None,
    timeout: Annotated[
        str | None, typer.Option("--timeout", metavar="SECONDS", help="5, or 30 in all with --best.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Write out the argument.")] = False,
    best: Annotated[
        str | None, typer.Option("--best", metavar="c", help="Find the best value of this constant.")
    ] = None,
    as_json: Json = False,
) -> int:
    """Prove an inequality for all values, or refute it with an exact point."""
    words = [claim, *context.args]
    if "-h" in words:
        print(context.get_help())
        return Exit.HOLDS
    _check_one_claim(words, context)
    from certify.prover.isolation import PROVER

    PROVER.warm_up()
    given: dict[str, Any] = {"assume": assume or (), "integers": integer or ()}
    if timeout is not None:
        given["timeout"] = number("--timeout", timeout)
    result, document = _decide(claim, given) if best is None else _find_best(claim, best, given)
    argument = {"explanation": result.explain()} if explain else {}
    if as_json:
        print_json(document | argument)
    else:
        print(result, *argument.values(), sep="\n\n")
    return _STATUS[result.verdict]


def _check_one_claim(words: list[str], context: typer.Context) -> None:
    for word in words:
        if option := re.fullmatch(r"(--[a-z]{2,})(=.*)?|(-[a-z])", word):
            known = [flag for parameter in context.command.params for flag in parameter.opts if "-" in flag]
            raise unknown_name("option", option[1] or option[3], known)
    if len(words) > 1:
        raise BadInput("give one claim, in quotes, and put --assume before each assumption")


def _decide(claim: str, given: dict[str, Any]) -> tuple[Answer | Best, dict[str, Any]]:
    from certify.prover.api import prove

    answer = prove(claim, **given)
    return answer, _document(answer, answer.counterexample)


def _find_best(claim: str, constant: str, given: dict[str, Any]) -> tuple[Answer | Best, dict[str, Any]]:
    from certify.prover.best import best_constant
    from certify.prover.question import exact_text

    best = best_constant(claim, constant, **given)
    values = {"proved": best.proved, "refuted": best.refuted}
    found = {side: None if value is None else exact_text(value) for side, value in values.items()}
    details = {"name": constant, "direction": best.direction, "counterexample": _point(best.counterexample)}
    return best, _document(best, None) | {"best": details | found}


def _document(result: Answer | Best, counterexample: Point | None) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "counterexample": _point(counterexample),
        "reason": result.reason,
        "read": _reading(result.question),
    }


def _reading(question: Question) -> dict[str, Any]:
    problem = question.problem
    assumptions = list(map(str, problem.assumptions))
    return {"claim": str(problem.claim), "assume": assumptions, "integers": sorted(problem.integers)}


def _point(point: Point | None) -> dict[str, str] | None:
    from certify.prover.question import exact_text

    return None if point is None else {name: exact_text(value) for name, value in point.items()}

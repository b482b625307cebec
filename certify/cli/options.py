"""Options that several commands share, and numbers as they are typed."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from constants.errors import BadInput

if TYPE_CHECKING:
    from fractions import Fraction

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Learner = Annotated[str | None, typer.Option("--learner", metavar="NAME", help="vote, tie-break or gated.")]


AsPrinted = Annotated[bool, typer.Option("--as-printed", help="Use the printed values, unrepaired.")]
C1 = Annotated[str | None, typer.Option("--c1", metavar="X", help="Your own c1, the paper's c_b.")]
C2 = Annotated[str | None, typer.Option("--c2", metavar="X", help="Your own c2, the paper's c_c.")]
UniformC = Annotated[
    str | None,
    typer.Option(
        "--C", metavar="X", help="Your own constant of uniform convergence. Below 3601 it is assumed."
    ),
]


def own_constants(c1: str | None, c2: str | None, uniform: str | None) -> dict[str, Any]:
    typed = {"c1": c1, "c2": c2, "C": uniform}
    return {name: number(f"--{name}", text) for name, text in typed.items() if text is not None}


def number(option: str, text: str) -> Fraction:
    """An exact number, typed as 1/27, 0.04, 3^12 or 1e6."""
    from certify.parser import parse_number

    try:
        return parse_number(text)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from error


def whole(option: str, text: str) -> int:
    value = number(option, text)
    if value.denominator != 1:
        raise BadInput(f"{option}: {text} is not a whole number")
    return value.numerator


def _ratio(option: str, text: str) -> tuple[int, ...]:
    return tuple(whole(option, part) for part in text.split(":"))


_SCHEME: dict[str, tuple[Callable[[str, str], Any], str, str]] = {
    "branches": (whole, "B", "Blocks in each split, at least 3."),
    "active": (number, "1/r", "The share ρ of a block that is split again."),
    "alpha": (number, "α", "The whole family's threshold, above 1/B."),
    "beta": (number, "β", "The drawn voters' threshold, from α to 1/2."),
    "eta": (number, "η", "Chernoff's slack at the top level."),
    "eta_induction": (number, "η", "Chernoff's slack inside the induction."),
    "split_from": (whole, "SIZE", "The least size that is split, at least B r."),
    "parts": (_ratio, "1:1:1", "The outer cut of the sample."),
    "voters": (whole, "V", "Draw t = ⌈V ln(2m/(δ(d + ln(k/δ))))⌉ voters. The paper's V is 4·243²."),
}


def scheme_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the SCHEME options. The command gets those typed as `given`, ready for `Scheme.of(L, **given)`."""
    flags = {name: "--" + name.replace("_", "-") for name in _SCHEME}

    @functools.wraps(command)
    def with_scheme(**arguments: Any) -> int:
        typed = {name: arguments.pop(name) for name in _SCHEME}
        given = {
            name: _SCHEME[name][0](flags[name], text) for name, text in typed.items() if text is not None
        }
        return command(given=given, **arguments)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command, eval_str=True).parameters
    parameters = [parameter.replace(kind=keyword) for name, parameter in own.items() if name != "given"]
    for name, (_, metavar, text) in _SCHEME.items():
        annotation = Annotated[str | None, typer.Option(flags[name], metavar=metavar, help=text)]
        parameters.append(inspect.Parameter(name, keyword, default=None, annotation=annotation))
    with_scheme.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_scheme.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_scheme

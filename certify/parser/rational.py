"""The exact value of a typed number."""

import operator
from collections.abc import Callable
from fractions import Fraction

from certify.parser.limits import MAX_DIGITS, excerpt
from constants.errors import BadInput
from constants.expr import Expr

_CEILING = 10**MAX_DIGITS
_ARITHMETIC: dict[str, Callable[..., Fraction]] = {
    "neg": operator.neg,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}


def rational_value(expression: Expr, text: str) -> Fraction:
    too_large = BadInput(f"{excerpt(text)} is past the limit of {MAX_DIGITS} digits")

    def value(node: Expr) -> Fraction:
        args = [value(arg) for arg in node.args]
        if node.op not in ("num", *_ARITHMETIC) or (node.op == "^" and args[1].denominator != 1):
            raise BadInput(f"{excerpt(text)} is not an exact number: write it like 1/27, 0.04, 3^12 or 1e6")
        if node.op == "^" and (_height(args[0]).bit_length() - 1) * abs(args[1]) > _CEILING.bit_length():
            raise too_large
        result = node.leaf if node.op == "num" else _ARITHMETIC[node.op](*args)
        if _height(result) > _CEILING:
            raise too_large
        return result

    try:
        return value(expression)
    except ZeroDivisionError:
        raise BadInput(f"{excerpt(text)} divides by zero") from None


def _height(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator)

"""Expressions and formulas evaluated with mpmath, sharing no arithmetic with the code under test.

    value(expr, {"x": Fraction(1, 3)})      an mpf; raises Undefined, or Unsure
    holds(formula, {"x": sqrt(2)})          True, False, or None when rounding cannot tell

A point gives each variable an int, a Fraction, a float or an expression without variables. Rationals stay
exact. Anything else is an mpmath interval, whose sign is believed only when it is clear of zero by more than
its own width, since mpmath's ends can be off in the last place.
"""

import math
import operator
from fractions import Fraction
from functools import lru_cache, reduce

import mpmath
from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import from_rational, round_ceiling, round_floor

from constants.expr import Expr

iv = MPIntervalContext()
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_SIGNS = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}
_LARGEST = iv.mpf(2) ** 5000


class Undefined(ArithmeticError):
    """The expression has no value at the point."""


class Unsure(ArithmeticError):
    """Rounding hides whether it has, or the value is too large to work with."""


def value(expr, point=None, bits=256):
    iv.prec = bits
    result = _interval(_value(expr, point or {}, {}))
    with mpmath.workprec(bits):
        return mpmath.mpf(result.mid)


def holds(formula, point=None, bits=256):
    """A relation with an undefined side does not hold."""
    iv.prec = bits
    return _holds(formula, point or {}, {})


def _holds(formula, point, done):
    if formula.op in ("and", "or"):
        settling, unsure = formula.op == "or", False
        for part in formula.args:
            truth = _holds(part, point, done)
            if truth is settling:
                return settling
            unsure |= truth is None
        return None if unsure else not settling
    try:
        left, right = (_value(side, point, done) for side in formula.args)
        same = formula.args[0] is formula.args[1]
        return (0 if same else _sign(_combine("-", left, right))) in _SIGNS[formula.op]
    except Undefined:
        return False
    except Unsure:
        return None


def _value(expr, point, done):
    if expr.op == "num":
        return expr.leaf
    if expr not in done:
        if expr.op == "var":
            given = point[expr.leaf]
            done[expr] = _value(given, {}, done) if isinstance(given, Expr) else Fraction(given)
        else:
            done[expr] = _apply(expr.op, [_value(arg, point, done) for arg in expr.args])
    return done[expr]


def _exact(x):
    return type(x) is Fraction


def _interval(x):
    return _enclosure(x.numerator, x.denominator, iv.prec) if _exact(x) else x


@lru_cache(maxsize=4096)
def _enclosure(top, bottom, bits):
    return iv.make_mpf(tuple(from_rational(top, bottom, bits, way) for way in (round_floor, round_ceiling)))


def _sign(x):
    if _exact(x):
        return (x.numerator > 0) - (x.numerator < 0)
    width = x.delta
    if x.a > width:
        return 1
    if -x.b > width:
        return -1
    raise Unsure


def _combine(op, x, y):
    if op == "/" and _sign(y) == 0:
        raise Undefined
    if _exact(x) and _exact(y):
        return _ARITHMETIC[op](x, y)
    if op in "*/" and any(_exact(factor) and not factor for factor in (x, y)):
        return Fraction(0)
    return _ARITHMETIC[op](_interval(x), _interval(y))


def _exp(x):
    if _exact(x) and not x:
        return Fraction(1)
    if not abs(_interval(x)).b < _LARGEST:
        raise Unsure
    return iv.exp(_interval(x))


def _ln(x):
    if _sign(x) <= 0:
        raise Undefined
    return Fraction(0) if _exact(x) and x == 1 else iv.ln(_interval(x))


def _log(x, base):
    result = _combine("/", _ln(x), _ln(Fraction(base)))
    if _exact(x):
        guess = round(math.log(x.numerator, base) - math.log(x.denominator, base))
        return Fraction(guess) if Fraction(base) ** guess == x else result
    return result


def _sqrt(x):
    if _sign(x) < 0:
        raise Undefined
    if _exact(x) and (root := Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))) ** 2 == x:
        return root
    return iv.sqrt(_interval(x))


def _power(base, exponent):
    if _exact(exponent) and exponent.denominator == 1:
        return _whole_power(base, exponent.numerator)
    sign = _sign(base)
    if sign == 0:
        if _sign(exponent) < 0:
            raise Undefined
        return Fraction(0)
    if sign < 0:
        # This raises Unsure if the exponent may be whole.
        _floor(exponent)
        raise Undefined
    if _exact(exponent) and exponent.denominator == 2:
        return _whole_power(_sqrt(base), exponent.numerator)
    return _exp(_combine("*", exponent, _ln(base)))


def _whole_power(base, exponent):
    if exponent <= 0:
        return _combine("/", Fraction(1), _whole_power(base, -exponent)) if exponent else Fraction(1)
    if _exact(base) and (max(abs(base.numerator), base.denominator).bit_length() - 1) * exponent < 20_000:
        return base ** (exponent if abs(base) not in (0, 1) else 2 - exponent % 2)
    if exponent < 1 << 20:
        return _interval(base) ** exponent
    return _sign(base) ** (exponent % 2) * _exp(_combine("*", Fraction(exponent), _ln(abs(base))))


def _floor(x):
    if _exact(x):
        return Fraction(math.floor(x))
    if not abs(x).b < _LARGEST:
        raise Unsure
    whole = int(x.mid)
    whole -= _sign(x - whole) < 0
    if _sign(x - whole) < 0 or _sign(x - (whole + 1)) > 0:
        raise Unsure
    return Fraction(whole)


def _least(x, y):
    gap = _combine("-", x, y)
    try:
        return x if _sign(gap) <= 0 else y
    except Unsure:
        return (_interval(x) + _interval(y) - abs(gap)) / 2


_OPERATIONS = {
    "e": lambda: +iv.e,
    "pi": lambda: +iv.pi,
    "neg": operator.neg,
    "abs": abs,
    "^": _power,
    "sqrt": _sqrt,
    "exp": _exp,
    "ln": _ln,
    "log2": lambda x: _log(x, 2),
    "log10": lambda x: _log(x, 10),
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "min": lambda *xs: reduce(_least, xs),
    "max": lambda *xs: -reduce(_least, [-x for x in xs]),
}


def _apply(op, args):
    return _combine(op, *args) if op in _ARITHMETIC else _OPERATIONS[op](*args)

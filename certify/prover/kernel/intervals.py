"""Closed intervals with exact, possibly infinite, ends. Arb rounds each end outwards."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flint import arb

from certify.prover.kernel.terms import Atom, Exponent, Term, as_fmpq

INFINITY, NOUGHT = arb.pos_inf(), arb(0)


class Interval(NamedTuple):
    low: arb
    high: arb

    def plus(self, other: Interval) -> Interval:
        return between(self.low + other.low, self.high + other.high)

    def negated(self) -> Interval:
        return between(-self.high, -self.low)

    def times(self, other: Interval) -> Interval:
        if self.low > 0 and other.low > 0:
            return between(self.low * other.low, self.high * other.high)
        if self.low >= 0 and other.low >= 0 and self.high > 0 and other.high > 0:
            return between(self.low * other.low, self.high * other.high).meet(NON_NEGATIVE)
        corners = [NOUGHT if a.is_zero() or b.is_zero() else a * b for a in self for b in other]
        return Interval(min(map(_below, corners)), max(map(_above, corners)))

    def meet(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def magnitude(self) -> Interval:
        mirror = self.negated()
        return Interval(max(self.low, mirror.low, NOUGHT), max(self.high, mirror.high))

    def power(self, exponent: Exponent) -> Interval:
        """The values of the power at those points where it is defined."""
        if exponent == 1:
            return self
        if exponent.denominator > 1 or exponent % 2 == 0 or self.low >= 0:
            ends = self.magnitude() if exponent.denominator == 1 else self.meet(NON_NEGATIVE)
            low, high = (_power(end, exponent) for end in ends)
            return (between(low, high) if exponent > 0 else between(high, low)).meet(NON_NEGATIVE)
        if self.high <= 0:
            return self.negated().power(exponent).negated()
        if exponent < 0:
            return EVERYTHING
        return between(-_power(self.negated().high, exponent), _power(self.high, exponent))


EVERYTHING, NON_NEGATIVE = Interval(-INFINITY, INFINITY), Interval(NOUGHT, INFINITY)


def _below(ball: arb) -> arb:
    return ball.lower() if ball.is_finite() else INFINITY if ball == INFINITY else -INFINITY


def _above(ball: arb) -> arb:
    return ball.upper() if ball.is_finite() else -INFINITY if ball == -INFINITY else INFINITY


def between(low: arb, high: arb) -> Interval:
    return Interval(_below(low), _above(high))


def around(ball: arb) -> Interval:
    return between(ball, ball)


def _power(end: arb, exponent: Exponent) -> arb:
    if end.is_zero() or not end.is_finite():
        return NOUGHT if end.is_zero() == (exponent > 0) else INFINITY
    return end.sqrt() if exponent.as_integer_ratio() == (1, 2) else end ** as_fmpq(exponent)


def enclose(term: Term, of_power: Callable[[Atom, Exponent], Interval]) -> Interval:
    result = Interval(NOUGHT, NOUGHT)
    for monomial, c in term.parts.items():
        part = around(abs(arb(c)))
        for atom, power in monomial:
            part = part.times(of_power(atom, power))
        result = result.plus(part if c > 0 else part.negated())
        if result == EVERYTHING:
            break
    return result


def enclose_atom(atom: Atom, of_term: Callable[[Term], Interval]) -> Interval:
    """The values of an atom, from those of its arguments."""
    match atom.op, list(map(of_term, atom.args)):
        case "pi", []:
            return around(arb.pi())
        case "group", [x]:
            return x
        case "abs", [x]:
            return x.magnitude()
        case "exp", [x]:
            return between(x.low.exp(), x.high.exp()).meet(NON_NEGATIVE)
        case "ln", [x]:
            return between(x.low.log(), x.high.log())
        case "floor", [x]:
            return between(x.low.floor(), x.high.floor())
        case "min", [x, y]:
            return Interval(min(x.low, y.low), min(x.high, y.high))
        case "max", [x, y]:
            return Interval(max(x.low, y.low), max(x.high, y.high))
    return EVERYTHING


class Box:
    """The values of terms while each variable stays in an interval."""

    def __init__(self, sides: dict[str, Interval]) -> None:
        self.sides = sides
        self._atoms: dict[Atom, Interval] = {}
        self._powers: dict[tuple[Atom, Exponent], Interval] = {}

    def of_atom(self, atom: Atom) -> Interval:
        if atom not in self._atoms:
            self._atoms[atom] = (
                self.sides[atom.name] if atom.op == "var" else enclose_atom(atom, self.of_term)
            )
        return self._atoms[atom]

    def of_power(self, atom: Atom, power: Exponent) -> Interval:
        if (atom, power) not in self._powers:
            self._powers[atom, power] = self.of_atom(atom).power(power)
        return self._powers[atom, power]

    def of_term(self, term: Term) -> Interval:
        return enclose(term, self.of_power)

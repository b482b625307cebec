"""Points that satisfy a context's hypotheses, chosen one variable at a time between its bounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from random import Random
from typing import NamedTuple

from flint import arb

from certify.prover.kernel.context import Context, Fact
from certify.prover.kernel.signs import ANY, AT_LEAST, NON_ZERO, NULL, POSITIVE, RELATIONS, within
from certify.prover.kernel.terms import Rejected, Term, as_fmpq, variable
from certify.prover.search.points import Point, simple_near
from certify.prover.search.solving import Bound, isolate, strongest, zeros
from constants.expr import Expr, Formula, as_expr, ceil, floor

MOST_PROJECTED = 6


class Level(NamedTuple):
    """A variable, with the facts in which it is the last to be chosen."""

    name: str
    bounds: list[Bound]
    checks: list[Fact]


def connected(context: Context, names: frozenset[str]) -> frozenset[str]:
    """The variables that hypotheses tie to `names`."""
    while True:
        reached = names.union(*(h.variables for h in context.hypotheses if h.variables & names))
        if reached == names:
            return names
        names = reached


def unsettled(context: Context) -> list[Formula]:
    """The hypotheses with an "or" of which no option is a hypothesis yet."""
    known = set(context.hypotheses)
    options = (h for h in context.hypotheses if h.op == "or")
    return [h for h in options if not any(known.issuperset(option.conjuncts()) for option in h.args)]


class Region:
    """Each variable has a coordinate that places it between its bounds, and ±∞ puts it on one."""

    def __init__(self, context: Context, names: Iterable[str]) -> None:
        self.context, left = context, sorted(names)
        facts = [f for f in dict.fromkeys(context.facts.values()) if f.term.variables.intersection(left)]
        signs = (Fact(variable(name).term, context.atom_sign(variable(name))) for name in left)
        facts += [fact for fact in signs if fact.signs in RELATIONS and fact not in facts]
        ties = (h for h in context.facts if len(h.variables) > 1)
        self._subjects = {side.leaf for h in ties for side in h.args if side.op == "var"}
        self._isolated: dict[tuple[Fact, str], Bound | None] = {}
        self.levels: list[Level] = []
        while left:
            level = self._last(left, facts)
            level = level._replace(bounds=self._essential(level.bounds))
            left.remove(level.name)
            facts = [fact for fact in facts if level.name not in fact.term.variables]
            facts += [gap for gap in self._gaps(level) if gap not in facts]
            self.levels.insert(0, level)

    def _last(self, names: list[str], facts: list[Fact]) -> Level:
        """The variable to choose last: one that always has room, or else the least awkward."""
        ties = Counter(name for fact in facts if len(fact.term.variables) > 1 for name in fact.term.variables)
        fixed = {name for fact in facts if fact.signs == NULL for name in fact.term.variables}
        levels = []
        for name in sorted(
            names, key=lambda name: (name not in fixed, name not in self._subjects, ties[name])
        ):
            levels.append(level := self._level(name, facts))
            if not (
                fixed
                or level.checks
                or name in self.context.integers
                or any(gap.term.variables for gap in self._gaps(level))
            ):
                return level
        return min(levels, key=self._awkwardness)

    def _level(self, name: str, facts: list[Fact]) -> Level:
        level = Level(name, [], [])
        for fact in facts:
            if name in fact.term.variables:
                if (fact, name) not in self._isolated:
                    self._isolated[fact, name] = self._bound(fact, name)
                bound = self._isolated[fact, name]
                if bound:
                    level.bounds.append(bound)
                if not bound or (bound.signs == NULL and bound.end.is_piecewise):
                    level.checks.append(fact)
        return level

    def _bound(self, fact: Fact, name: str) -> Bound | None:
        bound = None if fact.signs == NON_ZERO else isolate(self.context, fact, name, generic=True)
        if bound is None and fact.signs == NULL and (roots := zeros(self.context, fact.term, name)):
            return Bound(name, max(roots, key=lambda root: len(root.variables)), NULL)
        return bound

    def _essential(self, bounds: list[Bound]) -> list[Bound]:
        equations = [bound for bound in bounds if bound.signs == NULL]
        return equations + strongest(self.context, [bound for bound in bounds if bound.signs != NULL])

    def _awkwardness(self, level: Level) -> tuple[int, ...]:
        lows, highs = sum(b.is_lower for b in level.bounds), sum(b.is_upper for b in level.bounds)
        fixed = any(bound.signs == NULL for bound in level.bounds)
        hard = sum(
            10 if fact.signs == NULL and not fixed else fact.signs != NON_ZERO for fact in level.checks
        )
        tied = sum(bool(bound.end.variables) for bound in level.bounds)
        whole = level.name in self.context.integers and lows * highs * tied > 0
        return hard + 5 * (whole and fixed), whole, not fixed, lows * highs if tied else 0, -tied

    def _gaps(self, level: Level) -> Iterable[Fact]:
        """What the earlier variables must satisfy for this one to have room."""
        if level.bounds and level.bounds[0].signs == NULL:
            gaps = [Fact(level.bounds[0].end - other.end, other.signs) for other in level.bounds[1:]]
        else:
            gaps = [
                Fact(high.end - low.end, AT_LEAST if low.signs & high.signs & NULL else POSITIVE)
                for low in level.bounds
                for high in level.bounds
                if low.is_lower and high.is_upper
            ][:MOST_PROJECTED]
        return [gap for gap in gaps if not within(self.context.termwise_sign(gap.term), gap.signs)]

    def draw(self, random: Random, wild: bool = False) -> list[float]:
        """Random coordinates, at mixed scales. Bounds that tie variables together are met most often."""
        edges, ties = random.choice((0, 0, 0.1, 0.3, 0.7)), random.choice((0, 0.5, 0.9, 1))
        scales = random.choice(
            ((1, 2), (1, 2), (0.1, 1, 4), (2, 8), (1, 4, 25), (2, 60, 1000) if wild else (3,))
        )
        coordinates = []
        for level in self.levels:
            tied = [-inf if bound.is_lower else inf for bound in level.bounds if bound.end.variables]
            if tied and random.random() < ties:
                coordinates.append(random.choice(tied))
            elif random.random() < edges:
                coordinates.append(random.choice((-inf, inf)))
            else:
                coordinates.append(random.gauss(0, random.choice(scales)))
        return coordinates

    def point(self, coordinates: Sequence[float]) -> Point | None:
        point = Point({})
        for level, coordinate in zip(self.levels, coordinates, strict=True):
            if self._place(level, point, coordinate) is None:
                return None
        return point

    def _place(self, level: Level, point: Point, coordinate: float) -> tuple[Bound | None, arb] | None:
        """Give the variable its value. Return the bound that it sits on, and its distance from the bounds."""
        low = high = None
        for bound in level.bounds:
            end = point.value(bound.end)
            if not end.is_finite():
                return None
            if bound.is_lower and (low is None or end > low[0] or (end == low[0] and not bound.signs & NULL)):
                low = end, bound
            if bound.is_upper and (
                high is None or end < high[0] or (end == high[0] and not bound.signs & NULL)
            ):
                high = end, bound
        placed = _position(low, high, coordinate, level.name in self.context.integers)
        if placed is None:
            return None
        point.values[level.name], edge, room = placed
        for fact in level.checks:
            sign = point.sign(fact.term)
            if (
                sign == ANY
                or not sign & fact.signs
                or (sign == NULL and not abs(point.value(fact.term)) < 1e-25)
            ):
                return None
        return edge, room

    def exact_point(self, coordinates: Sequence[float], tolerance: float) -> dict[str, Expr] | None:
        """Simple exact values near the point, to be checked by the kernel."""
        point, exact = Point({}), dict[str, Expr]()
        for level, coordinate in zip(self.levels, coordinates, strict=True):
            point = Point(point.values)
            if (placed := self._place(level, point, coordinate)) is None:
                return None
            (edge, room), value = placed, point.values[level.name]
            whole = level.name in self.context.integers
            if edge is not None:
                end = edge.end.expr.subs(exact)
                exact[level.name] = tidy((ceil if edge.is_lower else floor)(end) if whole else end)
                continue
            simple = simple_near(value, room * tolerance)
            if simple is None:
                return None
            simple = Fraction(round(simple)) if whole else simple
            exact[level.name], point.values[level.name] = as_expr(simple), arb(as_fmpq(simple))
        return exact


def tidy(value: Expr) -> Expr:
    with suppress(Rejected):
        return Context().term(value).expr
    return value


End = tuple[arb, Bound] | None


def _position(low: End, high: End, coordinate: float, whole: bool) -> tuple[arb, Bound | None, arb] | None:
    if whole:
        low, high = low and _whole_end(*low, 1), high and _whole_end(*high, -1)
    if low and high and not low[0] < high[0]:
        closed = whole or low[1].signs & high[1].signs & NULL
        edge = high[1] if high[1].signs == NULL else low[1]
        return (low[0], None if whole else edge, arb(0)) if closed and not low[0] > high[0] else None
    if abs(coordinate) == inf:
        end = (low or high) if coordinate < 0 else (high or low)
        if end is None:
            return arb(0), None, arb(0)
        if whole or end[1].signs & NULL:
            return end[0], end[1] if not whole or end[1].signs & NULL else None, arb(0)
        coordinate = 12 if coordinate > 0 and low and high else -12
    growth = arb(coordinate).exp().mid()
    if low and high:
        room = (high[0] - low[0]) / (1 + growth.max(1 / growth))
        value = low[0] + room if coordinate < 0 else high[0] - room
    elif end := low or high:
        room = growth * abs(end[0]).max(1).mid()
        value = end[0] + room if low else end[0] - room
    else:
        value = (growth - 1 / growth).mid()
        room = abs(value) + 1
    if whole:
        value = (value + 0.5).mid().floor()
        value = value.max(low[0]) if low else value
        value = value.min(high[0]) if high else value
    return value, None, room.min(abs(value) + 0.001) if low or high else room


def _whole_end(end: arb, bound: Bound, side: int) -> End:
    inward = end * side
    return side * (inward.lower().ceil() if bound.signs & NULL else inward.upper().floor() + 1), bound


def relative_gap(point: Point, term: Term) -> arb:
    """The value of a term as a share of the size of its parts."""
    size = sum((abs(point.value(Term({monomial: c}))) for monomial, c in term.parts.items()), arb(0))
    return point.value(term) / size if size > 0 else arb(0)

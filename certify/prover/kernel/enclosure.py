"""Bounds on a term over a box that is cut into pieces, by interval arithmetic and Taylor's theorem."""

from typing import Any, TypeAlias

from flint import arb, fmpq

from certify.prover.kernel.algebra import derivative, without_common_monomial
from certify.prover.kernel.goals import Goal
from certify.prover.kernel.intervals import EVERYTHING, INFINITY, NOUGHT, Box, Interval, around
from certify.prover.kernel.signs import AT_LEAST, AT_MOST, NEGATIVE, POSITIVE, of_interval, within
from certify.prover.kernel.terms import Atom, Rejected, Term, as_fmpq, product, variable

# A piece is the order of the expansion that settles it, or (variable, cut, piece below, piece above).
Piece: TypeAlias = int | tuple[str, Any, "Piece", "Piece"]


def whole_box(goal: Goal) -> Box:
    return Box({name: goal.context.values(variable(name).term) for name in sorted(goal.fact.term.variables)})


def halves(box: Box, name: str, cut: fmpq) -> tuple[Box, Box]:
    (low, high), middle = box.sides[name], around(arb(cut))
    below, above = Interval(low, middle.high), Interval(middle.low, high)
    return Box({**box.sides, name: below}), Box({**box.sides, name: above})


def is_smooth(term: Term, box: Box) -> bool:
    if not all(end.is_finite() for side in box.sides.values() for end in side):
        return False
    for atom, power in term.powers:
        if not atom.variables:
            continue
        signs = of_interval(box.of_atom(atom))
        if atom.op not in ("var", "group", "exp", "ln") or (
            atom.op == "ln" and not box.of_term(atom.args[0]).low > 0
        ):
            return False
        if signs != POSITIVE and (power.denominator > 1 or (power < 0 and signs != NEGATIVE)):
            return False
    return True


def expansion(term: Term, box: Box, order: int) -> Interval:
    """The values of a term on a box, on which it is smooth unless the order is 0."""
    if order <= 0:
        return box.of_term(term)
    centre = Box({name: around((side.low + side.high) / 2).meet(side) for name, side in box.sides.items()})

    def expand(function: Term, depth: int) -> Interval:
        if depth == 0 or not function.variables:
            return box.of_term(function)
        values = centre.of_term(function)
        for name, side in box.sides.items():
            step = side.plus(centre.sides[name].negated())
            values = values.plus(expand(derivative(function, name), depth - 1).times(step))
        return values.meet(box.of_term(function))

    return expand(term, order)


def near_zero(term: Term, box: Box) -> Interval:
    """The values on 0 ≤ x ≤ b < 1, where products like x·ln(x) are bounded by being monotone."""
    (name, side), *others = box.sides.items() or [("", EVERYTHING)]
    if others or not (side.low == 0 and 0 < side.high < 1):
        return EVERYTHING
    x, at_end = variable(name), Box({name: Interval(side.high, side.high)})
    values = Interval(NOUGHT, NOUGHT)
    for monomial, c in term.parts.items():
        plain = tuple(pair for pair in monomial if _is_plain(pair[0], x))
        core = product(plain)
        elasticity = derivative(core, name) * product([(x, 1), *((atom, -power) for atom, power in plain)])
        part = box.of_term(core)
        common, rest = without_common_monomial(elasticity)
        growth = of_interval(box.of_term(product(common)).times(box.of_term(rest)))
        if within(growth, AT_LEAST):
            part = part.meet(at_end.of_term(core).times(Interval(NOUGHT, arb(1))))
        elif within(growth, AT_MOST):
            part = part.meet(at_end.of_term(core).times(Interval(arb(1), INFINITY)))
        values = values.plus(part.times(box.of_term(product(set(monomial) - set(plain), c))))
    return values


def _is_plain(atom: Atom, x: Atom) -> bool:
    """Whether the atom depends on x, and is smooth and not 0 for 0 < x < 1."""
    if atom.op == "exp" and atom.variables:
        return all(_is_plain(inner, x) or not inner.variables for inner in atom.args[0].atoms)
    return atom in (x, Atom("ln", x.term))


def settles(goal: Goal, box: Box, order: int) -> bool:
    """Whether the claim holds on the box, or a hypothesis fails on all of it."""
    term, signs = goal.fact
    if order > 0:
        return is_smooth(term, box) and within(of_interval(expansion(term, box, order)), signs)
    return within(of_interval(box.of_term(term).meet(near_zero(term, box))), signs) or any(
        not of_interval(box.of_term(fact.term)) & fact.signs
        for fact in goal.context.facts.values()
        if fact.term.variables <= term.variables and len(fact.term.variables) > 1
    )


def enclosure(goal: Goal, pieces: Piece) -> list[Goal]:
    pending = [(whole_box(goal), pieces)]
    while pending:
        box, piece = pending.pop()
        if not isinstance(piece, int):
            name, cut, *parts = piece
            pending += zip(halves(box, name, as_fmpq(cut)), parts, strict=True)
        elif not settles(goal, box, piece):
            raise Rejected("an enclosure does not settle its piece")
    return []

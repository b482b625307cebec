"""Methods that move a variable to where the claim is tightest, or bound a function by a simpler one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from certify.prover.kernel.algebra import derivative
from certify.prover.kernel.calculus import trend
from certify.prover.kernel.context import Fact
from certify.prover.kernel.normal import exponential, inverse
from certify.prover.kernel.rules import STANDARD
from certify.prover.kernel.signs import ANY, AT_LEAST, AT_MOST, NEGATIVE, NON_ZERO, NULL, POSITIVE, times
from certify.prover.kernel.terms import ONE, ZERO, Rejected, Term, as_fmpq, product, variable
from certify.prover.search.algebraic import INEQUALITIES
from certify.prover.search.node import Node, Plan, is_transcendental, per_node, plan
from certify.prover.search.points import signs_at
from certify.prover.search.reshaping import change
from certify.prover.search.solving import Bound, landmarks, logarithm_groups, reduced
from constants.expr import Formula, var


class Slope(NamedTuple):
    """The claim is about `weight · term`, and the term has this derivative in `name`."""

    price: float
    name: str
    weight: Term
    term: Term
    derivative: Term


def _names(node: Node) -> list[str]:
    """The claim's variables, those that it holds least deeply first."""
    if node.signs not in INEQUALITIES:
        return []
    return sorted(node.names, key=lambda name: sum(name in atom.variables for atom in node.term.all_atoms))


def _holds_at(node: Node, term: Term, bound: Bound) -> bool:
    node.tick(2 * len(term.parts))
    moved = (point.moved(bound.name, point.value(bound.end)) for point in node.points)
    return not any(point.sign(term) == NEGATIVE for point in moved)


def _ends(node: Node, term: Term, name: str, lower: bool) -> list[Bound]:
    return [bound for bound in node.bounds(name) if bound.is_lower == lower and _holds_at(node, term, bound)]


def far_side(node: Node, end: Bound) -> tuple[Formula, ...]:
    return tuple(bound.formula for bound in node.bounds(end.name) if bound.is_lower != end.is_lower)


def by_likely_monotony(node: Node) -> Iterator[Plan]:
    """Move a variable to the side where the claim is plainly worst, if one bound there stands out."""
    ties = [h for h in node.premises if len(h.variables) > 1]
    subjects = {side.leaf for h in ties for side in h.args if side.op == "var"}
    shared = Counter(name for h in ties for name in h.variables)
    for name in sorted(_names(node), key=lambda name: (name not in subjects, shared[name])):
        direction = trend(node.context, node.term, name)
        if len(node.reach) > 1 and direction in (AT_LEAST, AT_MOST) and node.is_only_bounded(name):
            ends = [bound for bound in node.bounds(name) if bound.is_lower == (direction == AT_LEAST)]
            ends = [end for end in ends if end.end.variables and name in subjects] or ends
            if len(ends) == 1 and _is_attained(node, ends[0]):
                yield plan(("monotone", name, ends[0].formula, far_side(node, ends[0])), cost=0, exact=True)
                return


def _is_attained(node: Node, end: Bound) -> bool:
    if end.name in node.context.integers:
        return node.context.is_integer(end.end)
    return bool(end.signs & NULL) or (
        node.signs == AT_LEAST
        and not any(map(is_transcendental, node.term.all_atoms))
        and all(power > 0 for atom, power in node.term.powers if end.name in atom.variables)
    )


def by_plain_monotony(node: Node) -> Iterator[Plan]:
    for weight, term in dict.fromkeys([(ONE, node.term), node.reduced]):
        for name in _names(node):
            direction = trend(node.context, term, name)
            if direction in (AT_LEAST, AT_MOST):
                for end in _ends(node, term, name, direction == AT_LEAST):
                    step = "monotone", name, end.formula, far_side(node, end)
                    yield plan(*node.rescaled(weight, term), step, cost=0.25 if len(node.names) > 1 else 0.5)


def forms(node: Node, name: str) -> list[tuple[Term, Term]]:
    """The claim as a positive weight times a term, in ways whose derivatives are simple."""
    weight, rest = node.reduced
    result = [(ONE, node.term), (weight, rest)]
    groups = rest.collect(frozenset([name]))
    divisors = []
    for atom in rest.atoms:
        if atom.op == "ln" and name in atom.variables:
            top = max(dict(monomial).get(atom, 0) for monomial in rest.parts)
            part = {m: c for m, c in rest.parts.items() if (atom, top) in m}
            divisors.append(Term(part) * product([(atom, -top)]))
    divisors += [product(monomial) for monomial in sorted(groups)] if len(groups) <= 4 else []
    for divisor in dict.fromkeys(divisors):
        seen = node.seen(divisor) if name in divisor.variables else ANY
        if seen in (POSITIVE, NEGATIVE) and node.context.sign(divisor) not in (ANY, AT_LEAST, AT_MOST):
            divisor = divisor if seen == POSITIVE else -divisor
            result.append((weight * divisor, rest * inverse(node.context, divisor)))
    return list(dict.fromkeys(result))


@per_node
def _slopes(node: Node) -> list[Slope]:
    """Each variable, form of the claim and derivative, the simplest derivatives first."""
    options = []
    for name in _names(node):
        for weight, term in forms(node, name):
            with suppress(Rejected):
                slope = derivative(term, name)
                node.tick(10 * len(slope.parts))
                rest = reduced(node.context, slope)[1]
                price = (_weight_of(rest, name) + _weight_of(rest)) / 2
                options.append(Slope(price, name, weight, term, slope))
    return sorted(options, key=lambda option: option.price)


def _weight_of(term: Term, name: str | None = None) -> float:
    """A rough price for settling the sign of a term, counting only the functions that hold `name`."""
    hard = [atom for atom in term.all_atoms if is_transcendental(atom) and name in (None, *atom.variables)]
    return 2 * len(hard) + sum(len(atom.args[0].parts) - 1 for atom in hard) / 2 + len(term.parts) / 4


def _price(node: Node, slope: Slope, end: Term) -> float:
    """Moves are best when they end in an equality, and when they leave little to prove."""
    name, price = slope.name, slope.price + len(end.all_atoms) / 2
    if _is_tight(node, slope.term, name, end):
        return price - 3
    if _is_tight(node, slope.derivative, name, end):
        price -= slope.price / 2
    with suppress(Rejected):
        node.tick(5 * len(slope.term.parts))
        return price + _weight_of(node.context.term(slope.term.expr.subs({name: end.expr}))) / 2
    return price + (2 if end == ZERO else 20)


def _along(node: Node, slope: Slope) -> Iterator[tuple[float, Plan]]:
    _, name, weight, term, rate = slope
    seen = node.seen(rate)
    if seen & POSITIVE and seen & NEGATIVE:
        yield from _between_ties(node, slope)
        for turn in _turning_points(node, slope):
            yield (
                _price(node, slope, turn) + 1,
                plan(("split", var(name) >= turn.expr), cost=0.25, exact=True),
            )
        return
    lower = not seen & NEGATIVE
    ends = _ends(node, term, name, lower)
    for end in ends:
        there = (point.moved(name, point.value(end.end)) for point in node.points[:4])
        steep = (
            node.signs == POSITIVE and not end.signs & NULL and all(p.sign(term) != POSITIVE for p in there)
        )
        step = "slope", name, end.formula, far_side(node, end), steep
        yield _price(node, slope, end.end), plan(*node.rescaled(weight, term), step, cost=0.5)
    rivals = [bound.end for bound in node.bounds(name) if bound.is_lower == lower]
    if len(rivals) > 1 and len(ends) < len(rivals):
        step = "split", Fact(rivals[0] - rivals[1], AT_LEAST).formula
        yield max(_price(node, slope, end) for end in rivals[:2]) + 2, plan(step, cost=0.25, exact=True)


def _between_ties(node: Node, slope: Slope) -> Iterator[tuple[float, Plan]]:
    """A claim that is tight at both ends of a range is often concave on it."""
    _, name, weight, term, rate = slope
    ends = sorted(node.bounds(name), key=lambda bound: bound.is_upper)
    if [end.is_upper for end in ends] == [False, True] and all(
        _is_tight(node, term, name, b.end) for b in ends
    ):
        if node.seems(derivative(rate, name), AT_MOST):
            step = "concave", name, *(end.formula for end in ends)
            yield slope.price - 4, plan(*node.rescaled(weight, term), step, cost=0.5)


def _is_tight(node: Node, term: Term, name: str, value: Term) -> bool:
    return signs_at([point.moved(name, point.value(value)) for point in node.points[:6]], term) == NULL


def _turning_points(node: Node, slope: Slope) -> Iterator[Term]:
    """Values of the variable at which the derivative seems to change sign."""
    for landmark in landmarks(node.context, slope.term, slope.name):
        gap = variable(slope.name).term - landmark
        if node.seen(gap) & NON_ZERO == NON_ZERO:
            agreement = {times(point.sign(gap), point.sign(slope.derivative)) for point in node.points} - {
                ANY,
                NULL,
            }
            if _is_tight(node, slope.derivative, slope.name, landmark) and (
                agreement == {POSITIVE} or (agreement == {NEGATIVE} and len(node.names) == 1)
            ):
                yield landmark


@per_node
def _moves(node: Node) -> list[tuple[float, Plan]]:
    options = [option for slope in _slopes(node)[:10] for option in _along(node, slope)]
    cheapest: dict[Plan, float] = {}
    for price, move in sorted(options, key=lambda option: option[0]):
        cheapest.setdefault(move, price)
    return [(price, move) for move, price in cheapest.items()]


def by_simple_slopes(node: Node) -> Iterator[Plan]:
    """Follow a derivative that is simpler than the claim."""
    return (move for price, move in _moves(node)[:2] if price <= _limit(node))


def by_slopes(node: Node) -> Iterator[Plan]:
    return (move for rank, (price, move) in enumerate(_moves(node)[:5]) if rank >= 2 or price > _limit(node))


def _limit(node: Node) -> float:
    """In one variable, enclosures do better than a derivative that is no simpler."""
    if len(node.names) > 1:
        return _weight_of(node.term)
    return 1.5 if any(slope.price < min(3.5, _weight_of(node.term) - 1) for slope in _slopes(node)) else -inf


def by_limits(node: Node) -> Iterator[Plan]:
    """A claim that only gets tighter as a variable grows is decided at infinity."""
    directions = {}
    for _, name, _, _, slope in _slopes(node):
        seen = node.seen(slope) & NON_ZERO
        if seen != NON_ZERO and node.is_only_bounded(name):
            if not any(bound.is_lower == (seen == POSITIVE) for bound in node.bounds(name)):
                directions[name, -1 if seen == POSITIVE else 1] = None
    for name, side in directions:
        yield from to_infinity(node, name, side)


def to_infinity(node: Node, name: str, side: int) -> Iterator[Plan]:
    """Bring an end at infinity to 0."""
    x = variable(name).term.scaled(side)
    if node.context.sign(x) != POSITIVE:
        yield plan(("split", x.expr > 1), cost=0.5)
    elif changed := change(node, name, inverse(node.context, x)):
        yield plan(changed[0], cost=0.5)


def _stationary(node: Node, name: str, term: Term, landmarks: list[Term]) -> Iterator[tuple[Term, bool]]:
    """The landmarks at which the term is stationary, each with whether it is 0 there."""
    slope = derivative(term, name)
    for landmark in landmarks:
        if node.context.sign(variable(name).term - landmark) in (ANY, NON_ZERO):
            node.tick(3 * len(term.parts))
            there = [point.moved(name, point.value(landmark)) for point in node.points[:10]]
            if signs_at(there, slope) == NULL:
                yield landmark, signs_at(there, term) == NULL


def by_far_contacts(node: Node) -> Iterator[Plan]:
    """Past one place where the claim is tight, split at the next, and between two at the turning point."""
    for name in _names(node) if len(node.names) == 2 and len(node.term.parts) <= 6 else ():
        ties = sum(_is_tight(node, node.term, name, bound.end) for bound in node.bounds(name))
        places = landmarks(node.context, node.term, name, far=True) if ties else []
        for landmark, tight in _stationary(node, name, node.term, places):
            inside = node.seen(variable(name).term - landmark) & NON_ZERO == NON_ZERO
            if inside and landmark.variables and (tight or ties == 2):
                yield plan(("split", var(name) >= landmark.expr), cost=0.25, exact=True)


def by_landmarks(node: Node) -> Iterator[Plan]:
    """Split the range of a variable where the claim is stationary, though it may turn elsewhere too."""
    for _, name, _, term, _ in _slopes(node)[:6]:
        for landmark, tight in _stationary(node, name, term, landmarks(node.context, term, name)):
            gap = variable(name).term - landmark
            seen = node.seen(gap) & NON_ZERO
            if seen == NON_ZERO:
                yield plan(("split", var(name) >= landmark.expr), cost=0.5, exact=True)
            elif tight:
                yield plan(("have", Fact(gap if seen == POSITIVE else -gap, AT_LEAST).formula))


def by_concavity(node: Node) -> Iterator[Plan]:
    for _, name, weight, term, slope in _slopes(node)[:8]:
        if node.seems(derivative(slope, name), AT_MOST):
            for low in _ends(node, term, name, True):
                for high in _ends(node, term, name, False):
                    yield plan(*node.rescaled(weight, term), ("concave", name, low.formula, high.formula))


def _function_parts(node: Node) -> Iterator[tuple[str, Term, Term]]:
    """Parts weight · f(argument) of the claim, where f is ln or exp."""
    for weight, group in logarithm_groups(node.term):
        yield from (("ln", weight.scaled(side), exponential(group.scaled(side))) for side in (1, -1))
        for ((atom, _),), c in sorted(group.parts.items()) if len(group.parts) > 1 else ():
            if atom.variables:
                yield "ln", weight.scaled(c), atom.args[0]
    weights: dict[Term, Term] = {}
    for monomial, c in sorted(node.term.parts.items()):
        inside = [(atom, power) for atom, power in monomial if atom.op == "exp" and atom.variables]
        if inside:
            argument = sum((atom.args[0].scaled(as_fmpq(power)) for atom, power in inside), ZERO)
            weights[argument] = weights.get(argument, ZERO) + product(set(monomial) - set(inside), c)
    yield from (("exp", weight, argument) for argument, weight in weights.items())


def by_standard_bounds(node: Node) -> Iterator[Plan]:
    """Replace a logarithm or an exponential by a rational bound, if the claim survives."""
    if node.signs not in INEQUALITIES or len(node.reach) < 2:
        return
    rests = set()
    for function, weight, argument in _function_parts(node):
        seen = node.seen(weight)
        if seen & POSITIVE and seen & NEGATIVE:
            continue
        for name, formulas in STANDARD.items():
            if name.startswith(function) and (formulas[1].op == "<=") == bool(seen & NEGATIVE):
                condition, instance = (formula.subs({"u": argument.expr}) for formula in formulas)
                size = -weight if seen & NEGATIVE else weight
                rest = node.term - size * node.context.fact(instance).term
                if rest not in rests and node.seems(rest, AT_LEAST):
                    if all(node.seems(*node.context.fact(part)) for part in condition.conjuncts()):
                        rests.add(rest)
                        yield plan(
                            ("standard", name, argument.expr), ("product", size.expr, instance), cost=0.75
                        )
                        break

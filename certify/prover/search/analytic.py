"""Methods that move a variable to where the claim is tightest, or bound a function by a simpler one."""

from collections.abc import Iterator
from contextlib import suppress

from certify.prover.kernel.algebra import derivative
from certify.prover.kernel.calculus import trend
from certify.prover.kernel.context import Fact
from certify.prover.kernel.normal import exponential, inverse
from certify.prover.kernel.rules import STANDARD
from certify.prover.kernel.signs import ANY, AT_LEAST, AT_MOST, NEGATIVE, NON_ZERO, NULL, POSITIVE
from certify.prover.kernel.terms import ONE, ZERO, Rejected, Term, as_fmpq, product, variable
from certify.prover.search.algebraic import INEQUALITIES
from certify.prover.search.node import Node, Plan, Step, is_transcendental, plan
from certify.prover.search.reshaping import change
from certify.prover.search.solving import Bound, isolate, landmarks, logarithm_groups, reduced
from constants.expr import Formula, var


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


def _only_bounded(node: Node, name: str) -> bool:
    """Whether all that is known of the variable is bounds."""
    own = [fact for fact in node.premises.values() if name in fact.term.variables]
    pending = any(h.op == "or" and name in h.variables for h in node.context.hypotheses)
    return not pending and all(fact.signs != NON_ZERO and isolate(node.context, fact, name) for fact in own)


def by_exact_monotony(node: Node) -> Iterator[Plan]:
    """Move a variable to its only bound on the side where the claim is plainly worst."""
    if len(node.reach) < 2:
        return
    for name in _names(node):
        direction = trend(node.context, node.term, name)
        if direction in (AT_LEAST, AT_MOST) and _only_bounded(node, name):
            ends = [bound for bound in node.bounds(name) if bound.is_lower == (direction == AT_LEAST)]
            if len(ends) == 1 and (ends[0].signs & NULL or node.signs == AT_LEAST):
                whole = name not in node.context.integers or node.context.is_integer(ends[0].end)
                if whole:
                    yield plan(
                        ("monotone", name, ends[0].formula, far_side(node, ends[0])), cost=0, exact=True
                    )
                    return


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
        if seen in (POSITIVE, NEGATIVE) and node.context.sign(divisor) != ANY:
            divisor = divisor if seen == POSITIVE else -divisor
            result.append((weight * divisor, rest * inverse(node.context, divisor)))
    return list(dict.fromkeys(result))


def _slopes(node: Node) -> list[tuple[str, Term, Term, Term]]:
    """Each variable, form of the claim and derivative, the simplest derivatives first."""
    options = []
    for name in _names(node):
        for weight, term in forms(node, name):
            with suppress(Rejected):
                slope = derivative(term, name)
                node.tick(10 * len(slope.parts))
                rest = reduced(node.context, slope)[1]
                hard = sum(map(is_transcendental, rest.all_atoms))
                options.append(((hard, len(rest.parts), len(options)), name, weight, term, slope))
    return [option[1:] for option in sorted(options)]


def slope_step(node: Node, term: Term, end: Bound) -> Step:
    steep = (
        node.signs == POSITIVE
        and not end.signs & NULL
        and not any(
            point.moved(end.name, point.value(end.end)).sign(term) == POSITIVE for point in node.points[:4]
        )
    )
    return "slope", end.name, end.formula, far_side(node, end), steep


def by_slopes(node: Node) -> Iterator[Plan]:
    unbounded = []
    for name, weight, term, slope in _slopes(node):
        seen = node.seen(slope)
        if seen & POSITIVE and seen & NEGATIVE:
            continue
        lower = not seen & NEGATIVE
        ends = _ends(node, term, name, lower)
        for end in ends:
            yield plan(*node.rescaled(weight, term), slope_step(node, term, end))
        rivals = [bound for bound in node.bounds(name) if bound.is_lower == lower]
        if len(rivals) > 1 and not ends:
            yield plan(("split", Fact(rivals[0].end - rivals[1].end, AT_LEAST).formula), cost=0.5)
        if not rivals:
            unbounded.append((name, lower))
    for name, lower in dict.fromkeys(unbounded):
        yield from to_infinity(node, name, -1 if lower else 1)


def to_infinity(node: Node, name: str, side: int) -> Iterator[Plan]:
    """Bring an end at infinity to 0."""
    x = variable(name).term.scaled(side)
    if node.context.sign(x) != POSITIVE:
        yield plan(("split", x.expr > 1), cost=0.5)
    elif changed := change(node, name, inverse(node.context, x)):
        yield plan(changed[0], cost=0.5)


def by_landmarks(node: Node) -> Iterator[Plan]:
    """Split the range of a variable where the claim is tight, or stationary."""
    done = set()
    for name, _, term, slope in _slopes(node)[:6]:
        for landmark in landmarks(node.context, term, name):
            gap = variable(name).term - landmark
            if (name, landmark) in done or node.context.sign(gap) not in (ANY, NON_ZERO):
                continue
            node.tick(3 * len(term.parts))
            there = [point.moved(name, point.value(landmark)) for point in node.points[:10]]
            values, slopes = ({point.sign(t) for point in there} - {ANY} for t in (term, slope))
            if values == {NULL} or (slopes == {NULL} and node.seems(slope * gap, AT_LEAST)):
                done.add((name, landmark))
                yield plan(("split", var(name) >= landmark.expr), cost=0.5)
            elif slopes == {NULL} and (node.seems(slope * gap, AT_MOST) or len(node.names) == 1):
                done.add((name, landmark))
                yield plan(("split", var(name) >= landmark.expr))


def by_concavity(node: Node) -> Iterator[Plan]:
    for name, weight, term, slope in _slopes(node):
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

"""Methods that restate a claim: a function of both sides, or a change of variable."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from certify.prover.kernel.algebra import is_zero
from certify.prover.kernel.context import Fact, partial_nodes
from certify.prover.kernel.normal import cancelled, exponential, inverse
from certify.prover.kernel.signs import AT_LEAST, NEGATIVE, POSITIVE, RELATIONS, within
from certify.prover.kernel.terms import ONE, ZERO, Atom, Monomial, Rejected, Term, product, variable
from certify.prover.search.algebraic import INEQUALITIES
from certify.prover.search.node import Node, Plan, Step, is_transcendental, per_node, plan
from certify.prover.search.solving import logarithm_groups, reduced, zeros
from constants.expr import Expr, Formula, var


def _part_with(term: Term, atom: Atom) -> Term:
    return Term({m: c for m, c in term.parts.items() if any(inner == atom for inner, _ in m)})


def _hardness(term: Term) -> int:
    """The number of logarithms and exponentials, with nested ones counted again."""
    hard = [atom for atom in term.all_atoms if is_transcendental(atom)]
    return sum(1 + sum(map(is_transcendental, atom.args[0].all_atoms)) for atom in hard)


def by_plain_logarithms(node: Node) -> Iterator[Plan]:
    return by_logarithms(node) if len(node.term.parts) <= 3 else iter(())


def by_logarithms(node: Node) -> Iterator[Plan]:
    """Take logarithms of a claim whose exponentials are factors of its two sides."""
    if node.signs not in INEQUALITIES:
        return
    groups: dict[Monomial, Term] = {}
    for monomial, c in sorted(node.term.parts.items()):
        key = tuple((a, k) for a, k in monomial if a.variables and (a.op == "exp" or k.denominator > 6))
        groups[key] = groups.get(key, ZERO) + Term({monomial: c})
    if len(groups) == 2:
        for larger in groups.values():
            if within(node.seen(larger), AT_LEAST):
                inner = [atom for key in groups for atom, _ in key]
                simple = all(len(atom.term.all_atoms) <= 2 for atom in inner)
                plain = all(len(group.parts) == 1 for group in groups.values())
                logarithms = any(atom.op == "ln" and atom.variables for atom in node.term.atoms)
                if plain or not (simple or logarithms):
                    yield from _logarithms(node, larger, cost=0.25)


def _logarithms(node: Node, larger: Term, cost: float) -> Iterator[Plan]:
    smaller = larger - node.term
    if node.seems(smaller, POSITIVE):
        yield plan(("compare", larger.expr, "ln"), cost=cost)
    elif node.seen(smaller) & POSITIVE:
        yield plan(("split", smaller.expr > 0), cost=cost, exact=True)


def by_logarithm_of_a_part(node: Node) -> Iterator[Plan]:
    """Take logarithms, with the most involved exponential alone on one side."""
    exponentials = [atom for atom in node.term.atoms if atom.op == "exp" and atom.variables]
    for atom in sorted(exponentials, key=len, reverse=True)[:1] if node.signs in INEQUALITIES else ():
        part = _part_with(node.term, atom)
        if len({dict(m)[atom] for m in part.parts}) == 1 and len(atom.term.all_atoms) > 2:
            yield from _logarithms(
                node, part if within(node.seen(part), AT_LEAST) else node.term - part, cost=1
            )


def by_exact_squaring(node: Node) -> Iterator[Plan]:
    """Square a claim in which one side is a single product, with the root of a sum in it."""
    plus, minus = node.term.sides
    for alone, other in ((minus, plus), (plus, minus)) if node.signs in INEQUALITIES else ():
        roots = [a for a, k in alone.powers if k.denominator == 2 and a.op == "group" and a.variables]
        fewer = any(atom in alone.atoms and atom not in other.atoms for atom in roots)
        if (
            fewer
            and len(alone.parts) == 1
            and 1 <= len(other.parts) <= (4 if alone is minus else 2)
            and all(within(node.context.sign(side, AT_LEAST), AT_LEAST) for side in (plus, minus))
        ):
            yield plan(("compare", plus.expr, 2), cost=0, exact=True)
            return


def by_early_squaring(node: Node) -> Iterator[Plan]:
    """In an algebraic claim, squaring does better than differentiating."""
    if not _hardness(node.term):
        yield from (move for move in by_squaring(node) if move.steps[0][0] == "compare")


def by_squaring(node: Node) -> Iterator[Plan]:
    """Remove a square root by squaring, with it alone on one side."""
    roots = [
        a for a, k in node.term.powers if k.denominator == 2 and a.op == "group" and a in node.term.atoms
    ]
    if node.signs not in INEQUALITIES:
        return
    parts = [
        Term({m: c for m, c in node.term.parts.items() if dict(m).get(atom, 0) % 1})
        for atom in sorted(dict.fromkeys(roots), key=len, reverse=True)[:2]
        if atom.variables
    ]
    for part in parts:
        seen = node.seen(part)
        if seen & POSITIVE and seen & NEGATIVE:
            continue
        larger = part if within(seen, AT_LEAST) else node.term - part
        if node.seems(larger - node.term, AT_LEAST):
            yield plan(("compare", larger.expr, 2), cost=0.5)
        else:
            yield plan(
                ("split", Fact(larger - node.term, AT_LEAST).formula),
            )


@per_node
def _exponentiated(node: Node) -> list[tuple[int, Plan]]:
    groups = logarithm_groups(node.term)
    if node.signs not in INEQUALITIES or len(groups) != 1:
        return []
    weight, _ = groups[0]
    sign = node.context.sign(weight)
    if sign not in (POSITIVE, NEGATIVE):
        return []
    scale = weight if sign == POSITIVE else -weight
    rest = cancelled(node.term * inverse(node.context, scale))
    after = exponential(rest.sides[0]) - exponential(rest.sides[1])
    return [
        (
            _hardness(after),
            plan(*node.rescaled(scale, rest), ("compare", rest.sides[0].expr, "exp"), cost=0.5),
        )
    ]


def by_simpler_exponentials(node: Node) -> Iterator[Plan]:
    """Exponentiate a claim whose logarithms have rational weights, if fewer functions are then left."""
    return (
        move for hardness, move in _exponentiated(node) if hardness < _hardness(node.term) - 1 or not hardness
    )


def by_exponentials(node: Node) -> Iterator[Plan]:
    return (move for hardness, move in _exponentiated(node) if hardness < _hardness(node.term))


def change(node: Node, name: str, meaning: Term) -> tuple[Step, Term] | None:
    """The step that replaces a variable by a new one that stands for `meaning`, and the claim after it."""
    fresh = node.fresh()
    new = variable(fresh).term
    known = _signs_of(node, [new, new - ONE], {fresh: meaning.expr})
    context = node.context.assuming(*known)
    for old in zeros(context, meaning - new, name):
        points = [point.moved(fresh, point.value(meaning)) for point in node.points[:6]]
        if all(point.sign(old - variable(name).term) not in (POSITIVE, NEGATIVE) for point in points):
            with suppress(Rejected):
                node.tick(100)
                if not is_zero(node.context.term(old.expr.subs({fresh: meaning.expr})) - variable(name).term):
                    continue
                sums = [atom.term for atom in old.all_atoms if atom.op == "group" and fresh in atom.variables]
                known = tuple(dict.fromkeys(known + _signs_of(node, sums, {fresh: meaning.expr})))
                after = node.context.assuming(*known)
                claim = after.term(node.term.expr.subs({name: old.expr}))
                return ("substitute", var(name), old.expr, ((fresh, meaning.expr),), known), reduced(
                    after, claim
                )[1]
    return None


def _signs_of(node: Node, terms: list[Term], meanings: dict[str, Expr]) -> tuple[Formula, ...]:
    """What is plain about the signs of terms in a new variable."""
    facts = (Fact(term, node.context.sign(node.context.term(term.expr.subs(meanings)))) for term in terms)
    return tuple(fact.formula for fact in facts if fact.signs in RELATIONS)


def _difficulty(term: Term) -> tuple[int, ...]:
    hard = [atom for atom in term.all_atoms if is_transcendental(atom)]
    inside = frozenset().union(*(atom.variables for atom in hard))
    return len(term.variables), len(inside), _hardness(term), sum(len(atom.variables) for atom in hard)


def _meanings(node: Node) -> Iterator[Term]:
    for _, group in logarithm_groups(node.term):
        yield exponential(group)
    for atom in reversed(node.term.all_atoms):
        if atom.op in ("exp", "ln") and atom.variables:
            yield from (atom.args[0], atom.term)
        if atom.op in ("ln", "group") and len(atom.args[0].parts) == 2:
            first, second = (product(monomial) for monomial in sorted(atom.args[0].parts))
            yield second * inverse(node.context, first)
    for a, b in combinations(node.names[:4], 2):
        yield variable(a).term * product([(variable(b), -1)])
        yield variable(a).term - variable(b).term


@per_node
def _changes(node: Node) -> list[tuple[bool, Step]]:
    """Changes of variable that simplify the claim, the best first, and whether each removes a variable."""
    if not any(map(is_transcendental, node.term.all_atoms)) or len(node.names) > 6:
        return []
    before, options = _difficulty(node.reduced[1]), []
    for meaning in list(dict.fromkeys(_meanings(node)))[:16]:
        if len(meaning.all_atoms) > 1:
            for name in sorted(filter(node.is_only_bounded, meaning.variables)):
                changed = change(node, name, meaning)
                if changed and (after := _difficulty(changed[1])) < before:
                    size = len(changed[1].key) + 4 * len(meaning.key)
                    options.append((after[:2], name in node.context.integers, size, changed[0]))
    return [(after[0] < before[0], step) for after, _, _, step in sorted(options, key=lambda o: o[:3])[:2]]


def by_fewer_variables(node: Node) -> Iterator[Plan]:
    """Name an expression, such as a ratio, if the claim is then in fewer variables."""
    return (plan(step, cost=0.25) for fewer, step in _changes(node)[:1] if fewer)


def by_simpler_functions(node: Node) -> Iterator[Plan]:
    """Name an expression, if fewer variables are then inside logarithms and exponentials."""
    return (plan(step, cost=0.5) for fewer, step in _changes(node) if not fewer)


def by_naming_long_parts(node: Node) -> Iterator[Plan]:
    """Name a power that is long when multiplied out, and that occurs more than once."""
    formulas = [node.goal.claim, *(h for h in node.context.hypotheses if h in node.facts)]
    powers = Counter(part for formula in formulas for part in partial_nodes(formula) if part.op == "^")
    for power, count in powers.items():
        if count > 1 and len(node.context.term(power).parts) > 10:
            fresh = node.fresh()
            known = _signs_of(node, [variable(fresh).term], {fresh: power})
            yield plan(("substitute", power, var(fresh), ((fresh, power),), known), cost=0, exact=True)

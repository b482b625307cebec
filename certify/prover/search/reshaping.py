"""Methods that restate a claim: a function of both sides, or a change of variable."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from certify.prover.kernel.context import Fact
from certify.prover.kernel.normal import exponential, inverse
from certify.prover.kernel.signs import AT_LEAST, NEGATIVE, POSITIVE, RELATIONS, within
from certify.prover.kernel.terms import ONE, Atom, Rejected, Term, product, variable
from certify.prover.search.algebraic import INEQUALITIES
from certify.prover.search.node import Node, Plan, Step, is_transcendental, per_node, plan
from certify.prover.search.solving import logarithm_groups, reduced, zeros
from constants.expr import Expr, Formula, var


def _part_with(term: Term, atom: Atom) -> Term:
    return Term({m: c for m, c in term.parts.items() if any(inner == atom for inner, _ in m)})


def _larger_side(node: Node, part: Term) -> Term | None:
    """The larger side of the claim, when `part` is alone on one side and both sides seem positive."""
    seen = node.seen(part)
    larger = part if within(seen, AT_LEAST) else node.term - part
    return larger if node.seems(larger - node.term, AT_LEAST) else None


def by_logarithms(node: Node) -> Iterator[Plan]:
    """Take logarithms, when the exponentials are all in one product."""
    if node.signs not in INEQUALITIES:
        return
    exponentials = [atom for atom in node.term.atoms if atom.op == "exp" and atom.variables]
    plus, minus = node.term.sides
    if len(plus.parts) == len(minus.parts) == 1 and (exponentials or _has_long_powers(node.term)):
        yield plan(("compare", plus.expr, "ln"), cost=0.25)
        return
    for atom in sorted(exponentials, key=len, reverse=True)[:1]:
        part = _part_with(node.term, atom)
        alone = len({dict(monomial)[atom] for monomial in part.parts}) == 1
        nested = len(atom.args[0].all_atoms) > 1 or atom.args[0] != atom.args[0].atoms[0].term
        if alone and nested and (larger := _larger_side(node, part)):
            yield plan(("compare", larger.expr, "ln"))


def _has_long_powers(term: Term) -> bool:
    return any(atom.variables and power.denominator > 6 for atom, power in term.powers)


def by_exact_squaring(node: Node) -> Iterator[Plan]:
    """Square a claim in which one side is a single product, with the root of a sum in it."""
    plus, minus = node.term.sides
    for alone, other in ((minus, plus), (plus, minus)) if node.signs in INEQUALITIES else ():
        roots = [a for a, k in alone.powers if k.denominator == 2 and a.op == "group" and a.variables]
        fewer = any(atom in alone.atoms and atom not in other.atoms for atom in roots)
        if fewer and len(alone.parts) == 1 and 1 <= len(other.parts) <= (4 if alone is minus else 2):
            if all(within(node.context.sign(side, AT_LEAST), AT_LEAST) for side in (plus, minus)):
                yield plan(("compare", plus.expr, 2), cost=0, exact=True)
                return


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


def by_exponentials(node: Node) -> Iterator[Plan]:
    """Exponentiate a claim whose logarithms have rational weights."""
    groups = logarithm_groups(node.term)
    if node.signs in INEQUALITIES and len(groups) == 1:
        weight, group = groups[0]
        seen = node.context.sign(weight)
        if seen in (POSITIVE, NEGATIVE) and len(group.parts) > 1:
            scale = weight if seen == POSITIVE else -weight
            rest = node.term * inverse(node.context, scale)
            yield plan(*node.rescaled(scale, rest), ("compare", rest.sides[0].expr, "exp"))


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
    return len(term.variables), len(inside), len(hard), sum(len(atom.variables) for atom in hard)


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
    if not any(map(is_transcendental, node.term.all_atoms)) or not 1 < len(node.names) <= 6:
        return []
    before, options = _difficulty(node.reduced[1]), []
    for meaning in list(dict.fromkeys(_meanings(node)))[:16]:
        if len(meaning.all_atoms) > 1:
            for name in sorted(filter(node.is_only_bounded, meaning.variables)):
                changed = change(node, name, meaning)
                if changed and (after := _difficulty(changed[1])) < before:
                    options.append((after, name in node.context.integers, len(changed[1].key), changed[0]))
    return [(after[0] < before[0], step) for after, _, _, step in sorted(options, key=lambda o: o[:3])[:2]]


def by_fewer_variables(node: Node) -> Iterator[Plan]:
    """Name an expression, such as a ratio, if the claim is then in fewer variables."""
    return (plan(step, cost=0.25) for fewer, step in _changes(node)[:1] if fewer)


def by_simpler_functions(node: Node) -> Iterator[Plan]:
    """Name an expression, if fewer variables are then inside logarithms and exponentials."""
    return (plan(step, cost=0.5) for fewer, step in _changes(node) if not fewer)

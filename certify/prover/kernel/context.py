"""Hypotheses, and the signs and ranges that can be read off them without search."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import lru_cache, reduce
from typing import NamedTuple

from certify.prover.kernel import signs as sg
from certify.prover.kernel.algebra import factors
from certify.prover.kernel.intervals import EVERYTHING, INFINITY, Box, Interval, enclose, enclose_atom
from certify.prover.kernel.normal import domain, normalise
from certify.prover.kernel.signs import ANY, AT_LEAST, AT_MOST, NEGATIVE, NON_ZERO, NULL, POSITIVE, within
from certify.prover.kernel.terms import ONE, ZERO, Atom, Monomial, Rejected, Term, number, product, total
from constants.expr import Expr, Formula, relate

PARTIAL = ("/", "^", "sqrt", "ln", "log2", "log10")


class Fact(NamedTuple):
    """The sign of `term` is among `signs`."""

    term: Term
    signs: int

    @property
    def formula(self) -> Formula:
        return relate(sg.RELATIONS[self.signs], *(side.expr for side in self.term.sides))


class Context:
    """The points at which every hypothesis holds. An "or" is left unread until it is split into cases."""

    def __init__(self, hypotheses: Iterable[Formula] = (), integers: frozenset[str] = frozenset()) -> None:
        self.integers = integers
        self.hypotheses: tuple[Formula, ...] = ()
        self.facts: dict[Formula, Fact] = {}
        self.is_empty = False
        # For a term without a constant part, the known signs of its differences from constants.
        self._bounds: dict[Term, tuple[tuple[Term, int], ...]] = {}
        self._terms: dict[Expr, Term] = {}
        self._add(hypotheses)

    def assuming(self, *hypotheses: Formula) -> Context:
        context = copy(self)
        context.facts, context._bounds, context._terms = (
            dict(self.facts),
            dict(self._bounds),
            dict(self._terms),
        )
        context._add(hypotheses)
        return context

    def term(self, expr: Expr) -> Term:
        term = self._terms.get(expr) or self._piecewise.get(expr)
        if term is None:
            term = normalise(self, expr)
            # A piecewise term may simplify once more is known, so it is not handed on.
            (self._piecewise if term.is_piecewise else self._terms)[expr] = term
        return term

    def fact(self, relation: Formula) -> Fact:
        """The relation as a comparison with 0, in which the term is not required to be negative."""
        left, right = map(self.term, relation.args)
        signs = sg.SIGNS[relation.op]
        return Fact(right - left, sg.negated(signs)) if relation.op[0] == "<" else Fact(left - right, signs)

    def is_evident(self, relation: Formula) -> bool:
        """Whether the relation plainly holds wherever it is defined."""
        if self.is_empty or relation in self.facts:
            return True
        term, signs = self.fact(relation)
        return within(self.sign(term, signs), signs)

    def is_integer(self, term: Term) -> bool:
        return all(
            c.q == 1 and (atom.op == "floor" or atom.name in self.integers) and power > 0 and power % 1 == 0
            for monomial, c in term.parts.items()
            for atom, power in monomial
        ) and term.parts.get((), 0).denominator == 1  # fmt: skip

    def sign(self, term: Term, enough: int = 0) -> int:
        """The signs that the term can take where it is defined. Work stops once they are within `enough`."""
        if not term.variables:
            return sg.of_constant(term)
        signs, tried = self._signs.get(term, (ANY, 0))
        for method in (self._recorded_sign, self._termwise_sign, self._range_sign, self._factored_sign)[
            tried:
        ]:
            if signs in (NEGATIVE, NULL, POSITIVE) or within(signs, enough):
                break
            tried += 1
            self._signs[term] = signs, tried
            signs &= method(term)
            self._signs[term] = signs, tried
        return signs

    def atom_sign(self, atom: Atom) -> int:
        return self.sign(atom.term)

    def values(self, term: Term) -> Interval:
        if term not in self._values:
            self._values[term] = enclose(term, self._atom_values).meet(self._recorded_values(term))
        return self._values[term]

    def _atom_values(self, atom: Atom) -> Interval:
        if atom not in self._values:
            self._values[atom] = enclose_atom(atom, self.values).meet(self._recorded_values(atom.term))
        return self._values[atom]

    def _recorded_values(self, term: Term) -> Interval:
        shape, scale, offset = _shape(term)
        values = EVERYTHING
        for bound, signs in self._bounds.get(shape, ()):
            low, high = _constant_values(bound * scale + offset)
            signs = sg.times(signs, sg.of_constant(scale))
            low, high = -INFINITY if signs & NEGATIVE else low, INFINITY if signs & POSITIVE else high
            values = values.meet(Interval(low, high))
        return values

    def _recorded_sign(self, term: Term) -> int:
        shape, scale, offset = _shape(term)
        result = ANY
        for bound, signs in self._bounds.get(shape, ()):
            result &= sg.plus(sg.times(signs, sg.of_constant(scale)), sg.of_constant(bound * scale + offset))
        return result

    def _termwise_sign(self, term: Term) -> int:
        if len(term.atoms) == 1 and term.atoms[0].term == term:
            return self._function_sign(term.atoms[0])
        result = NULL
        for monomial, coefficient in term.collect(term.variables).items():
            result = sg.plus(result, sg.times(sg.of_constant(coefficient), self.monomial_sign(monomial)))
            if result == ANY:
                break
        return result

    def monomial_sign(self, monomial: Monomial) -> int:
        return reduce(
            sg.times, (sg.of_power(self.atom_sign(atom), power) for atom, power in monomial), POSITIVE
        )

    def _function_sign(self, atom: Atom) -> int:
        match atom.op, *atom.args:
            case "exp", _:
                return POSITIVE
            case "ln", x:
                return self.sign(x - ONE)
            case "abs", x:
                return sg.of_power(self.sign(x), 2)
            case "^", x, _ if within(self.sign(x), AT_LEAST):
                return AT_LEAST
            case "min" | "max", x, y:
                pick, bits = min if atom.op == "min" else max, (NEGATIVE, NULL, POSITIVE)
                return sum({pick(a, b) for a in bits if a & self.sign(x) for b in bits if b & self.sign(y)})
            case "floor", x:
                return NEGATIVE if self.sign(x) == NEGATIVE else ANY
        return ANY

    def _range_sign(self, term: Term) -> int:
        return sg.of_interval(self.values(term))

    def _factored_sign(self, term: Term) -> int:
        content, powers = factors(term)
        return sg.times(sg.of_number(content), self.monomial_sign(powers))

    def _add(self, hypotheses: Iterable[Formula]) -> None:
        self._forget()
        new = [h for h in dict.fromkeys(_conjuncts(hypotheses)) if h not in self.hypotheses]
        self.hypotheses += tuple(new)
        for relation in sorted((h for h in new if h.is_relation), key=lambda h: len(h.variables)):
            with suppress(Rejected):
                for node in partial_nodes(relation):
                    necessary, _ = domain(self, node)
                    if necessary is not None and not self.is_evident(necessary):
                        self._learn(necessary)
                self._learn(relation)
        for relation, fact in list(self.facts.items()):
            with suppress(Rejected):
                if fact.term.is_piecewise and self.fact(relation) != fact:
                    self._learn(relation)

    def _forget(self) -> None:
        self._signs: dict[Term, tuple[int, int]] = {}
        self._values: dict[Term | Atom, Interval] = {}
        self._piecewise: dict[Expr, Term] = {}

    def _learn(self, relation: Formula) -> None:
        term, signs = self.facts[relation] = self.fact(relation)
        self._record(term, signs)
        if any(len(monomial) > 1 or monomial[0][1] != 1 for monomial in term.parts if monomial):
            term, signs = self._record_factors(term, signs)
        if len(term.variables) > 1:
            self._record_variables(term, signs)

    def _record_factors(self, term: Term, signs: int) -> Fact:
        """Divide by the factors whose sign is known and not 0."""
        content, powers = factors(term)
        if not signs & NULL:
            for atom, _ in powers:
                if self.atom_sign(atom) & NULL:
                    self._record(atom.term, NON_ZERO)
        known = tuple(pair for pair in powers if self.monomial_sign((pair,)) in (NEGATIVE, POSITIVE))
        rest = [pair for pair in powers if pair not in known]
        if not content or (not known and len(rest) > 1):
            return Fact(term, signs)
        if len(rest) == 1 and rest[0][1] % 2 == 1:
            rest = [(rest[0][0], 1)]
        reduced = Fact(product(rest, content), sg.times(signs, self.monomial_sign(known)))
        self._record(*reduced)
        return reduced

    def _record_variables(self, term: Term, signs: int) -> None:
        """From c·x + rest ≥ 0, pass the sign of the rest on to c·x."""
        for monomial, c in sorted(term.parts.items()):
            lone = [a for a, k in monomial if a.op == "var" and k == 1 and self.atom_sign(a) != POSITIVE]
            if len(lone) == 1:
                others = self.monomial_sign(tuple(pair for pair in monomial if pair[0] != lone[0]))
                if others in (NEGATIVE, POSITIVE):
                    part = sg.plus(signs, self.sign(Term({monomial: c}) - term))
                    found = sg.times(part, sg.times(others, sg.of_number(c)))
                    if not within(self.atom_sign(lone[0]), found):
                        self._record(lone[0].term, found)

    def _record(self, term: Term, signs: int) -> None:
        if not term.variables:
            self.is_empty |= not sg.of_constant(term) & signs
            return
        self.is_empty |= not self._recorded_sign(term) & signs
        shape, scale, offset = _shape(term)
        bound, signs = offset.scaled(-1 / scale.parts[()]), sg.times(signs, sg.of_constant(scale))
        if self.is_integer(shape) and bound.rational is not None:
            if within(signs, AT_LEAST) and signs != NULL:
                least = bound.rational.floor() + 1 if signs == POSITIVE else bound.rational.ceil()
                bound, signs = number(int(least)), AT_LEAST
            elif within(signs, AT_MOST) and signs != NULL:
                most = bound.rational.ceil() - 1 if signs == NEGATIVE else bound.rational.floor()
                bound, signs = number(int(most)), AT_MOST
        self._bounds[shape] = (*self._bounds.get(shape, ()), (bound, signs))
        self._forget()


@lru_cache(maxsize=8192)
def _shape(term: Term) -> tuple[Term, Term, Term]:
    """The term as shape · scale + offset, where the scale is rational and the offset constant."""
    offset = Term({m: c for m, c in term.parts.items() if not any(atom.variables for atom, _ in m)})
    moving = total((term, -offset))
    if not moving.parts:
        return ZERO, ONE, offset
    scale = moving.parts[min(moving.parts)]
    return moving.scaled(1 / scale), number(scale), offset


def _constant_values(term: Term) -> Interval:
    return Box({}).of_term(term)


@lru_cache(maxsize=4096)
def partial_nodes(formula: Formula) -> tuple[Expr, ...]:
    """The subexpressions that may be undefined, inner ones first."""
    return tuple(node for node in formula.subtrees() if node.op in PARTIAL)


def _conjuncts(formulas: Iterable[Formula]) -> Iterable[Formula]:
    for formula in formulas:
        yield from _conjuncts(formula.args) if formula.op == "and" else (formula,)

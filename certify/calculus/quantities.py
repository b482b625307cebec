"""The rules that name a value: quantities, shorthands, indicators, means and maxima."""

from collections.abc import Iterable
from dataclasses import replace

from certify.calculus.ledger import Claim, Ledger, Premises
from certify.calculus.records import Dependence, Fact, Index, Provenance, Quantity
from certify.calculus.syntax import may_be_undefined
from constants.errors import BadInput
from constants.expr import Expr, Formula, Operand, all_of, any_of, as_expr, eq, var
from constants.notation import as_text
from constants.reading import Reading


def parts_of(on: str | Iterable[str]) -> frozenset[str]:
    """Paths such as "S/block i". Stray spaces and slashes must not make one part pass for two."""
    paths = (path.split("/") for path in ([on] if isinstance(on, str) else on))
    tidy = ("/".join(" ".join(name.split()) for name in path if name.strip()) for path in paths)
    return frozenset(filter(None, tidy))


def unit_interval(value: Expr) -> Formula:
    return all_of(value >= 0, value <= 1)


class Quantities(Ledger):
    """Any letter that is not declared here is a real parameter, fixed before the sample is drawn."""

    def __init__(self, id: str, title: str, reading: Reading | None, provenance: Provenance) -> None:
        super().__init__(id, title, reading, provenance)
        self.means: dict[str, Expr] = {}  # a pointwise quantity's mean over the test point
        self.maxima: dict[str, Expr] = {}  # an indexed quantity's largest value
        self.indicated: dict[str, Formula] = {}  # an indicator's condition
        self._indices: list[Index] = []

    def integer(self, names: str) -> tuple[Expr, ...]:
        """Declare parameters to be whole numbers."""
        for name in names.split():
            self._declare(Quantity(name, ""))
            del self.quantities[name]
            self.integers.add(name)
        return tuple(map(var, names.split()))

    def index(self, name: str, count: Operand) -> Index:
        """A range of `count` values. An event that mentions it is counted that many times."""
        count = as_expr(count)
        if self.dependence(count) != Dependence() or (self.cases and not self.is_closed(count)):
            raise BadInput(f"index {name} needs a fixed count, and inside a case a constant one")
        says = f"There are {as_text(count)} values of {name}."
        self._add_derived(f"{name}-count", count >= 1, (), False, says=says, underpins_all=True)
        self._indices.append(Index(name, count))
        return self._indices[-1]

    def quantity(
        self,
        name: str,
        meaning: str,
        *,
        on: str | Iterable[str] = (),
        over: Iterable[Index] = (),
        pointwise: bool = False,
        at_most_one: bool = False,
    ) -> Expr:
        """A value of at least 0, such as a count. It depends only `on` these parts of the sample."""
        indices = frozenset(over)
        if not indices <= set(self._indices):
            raise BadInput(f"{name} runs over something that is not an index of this proof: call index()")
        value = self._declare(Quantity(name, meaning, Dependence(parts_of(on), indices, pointwise)))
        self.ranges.append(Fact(name, unit_interval(value) if at_most_one else value >= 0))
        return value

    def probability(
        self,
        name: str,
        meaning: str,
        *,
        on: str | Iterable[str] = (),
        over: Iterable[Index] = (),
        pointwise: bool = False,
    ) -> Expr:
        """A quantity from 0 to 1, such as an error or a share of the votes."""
        return self.quantity(name, meaning, on=on, over=over, pointwise=pointwise, at_most_one=True)

    def let(
        self, symbol: Expr | str, value: Operand, *, known: Claim | None = None, using: Premises = ()
    ) -> Expr:
        """A shorthand. Steps may take `known` of it for granted, and unfold it by naming it as a premise."""
        name, value = symbol if isinstance(symbol, str) else symbol.leaf, as_expr(value)
        self._mention(value)
        shorthand = self._declare(Quantity(name, as_text(value), self.dependence(value), is_shorthand=True))
        facts = [self.read(known)] if known is not None else []
        self.show_defined(name, value, [fact.subs({name: value}) for fact in facts], using)
        self.ranges += [Fact(name, fact, self.cases) for fact in facts]
        self.definitions[name] = Fact(name, eq(shorthand, value), self.cases)
        return shorthand

    def indicator(self, name: str, condition: Claim) -> Expr:
        """The shorthand that is 1 where `condition` holds and 0 elsewhere."""
        condition = self.read(condition)
        meaning = f"1 where {as_text(condition)}, and 0 elsewhere"
        value = self._declare(Quantity(name, meaning, self.dependence(condition), is_shorthand=True))
        self.show_defined(name, condition)
        either = any_of(all_of(condition, eq(value, 1)), all_of(condition.opposite(), eq(value, 0)))
        self.ranges.append(Fact(name, unit_interval(value), self.cases))
        self.definitions[name] = Fact(name, either, self.cases)
        self.indicated[name] = condition
        return value

    def inside(self, name: str, share: Expr, indicator: Expr) -> Expr:
        """The shorthand that is `share` where `indicator` is 1, and 0 elsewhere."""
        using = [] if {share >= 0, share <= 1} <= set(self.granted()) else [indicator]
        return self.let(name, share * indicator, known=unit_interval(var(name)), using=using)

    def mean(self, name: str, meaning: str, of: Expr) -> Expr:
        """The mean over the test point z of a pointwise quantity from 0 to 1."""
        depends = self._declared(of).depends
        # Only its own range will do: what a case grants may fail at other test points or samples.
        known = {part for fact in self.ranges if fact.name == of.leaf for part in fact.claim.conjuncts()}
        if not depends.pointwise or not {of >= 0, of <= 1} <= known:
            raise BadInput(f"a mean needs a pointwise quantity known to lie from 0 to 1, and {of} is not one")
        self.means[of.leaf] = self.probability(name, meaning, on=depends.parts, over=depends.indices)
        return self.means[of.leaf]

    def largest(self, name: str, meaning: str, of: Expr) -> Expr:
        """The largest value of a quantity over all its indices."""
        quantity = self._declared(of)
        if not quantity.depends.indices or quantity.is_shorthand:
            raise BadInput(f"{of} is not a quantity with an index to take the largest over")
        # One block's quantity names that block, but the largest of them depends on every block.
        whole = frozenset(part.split("/")[0] for part in quantity.depends.parts)
        value = self._declare(
            Quantity(name, meaning, replace(quantity.depends, parts=whole, indices=frozenset()))
        )
        self.ranges += [Fact(name, f.claim.subs({of.leaf: value})) for f in self.ranges if f.name == of.leaf]
        self.maxima[of.leaf] = value
        return value

    def show_defined(
        self, name: str, tree: Expr | Formula, facts: Iterable[Formula] = (), using: Premises = ()
    ) -> None:
        """Add the step that `tree` is defined, as a definition or a case would otherwise assume it."""
        claims = list(facts)
        covered = {node for claim in claims if claim.op != "or" for node in _certainly_defined(claim)}
        claims += [eq(side, side) for side in may_be_undefined(tree) if side not in covered]
        if claims:
            step = self._add_derived(f"{name}-defined", all_of(*claims), using, False, underpins_all=True)
            if any(earlier.event for earlier in step.ancestry()):
                raise BadInput(f"the definition of {name} cannot rest on a step that may fail")

    def _declared(self, value: Expr) -> Quantity:
        if value.op != "var" or value.leaf not in self.quantities:
            raise BadInput(f"{value} is not a declared quantity")
        return self.quantities[value.leaf]


def _certainly_defined(claim: Formula) -> list[Expr]:
    return [node for part in claim.conjuncts() if part.is_relation for node in part.subtrees()]

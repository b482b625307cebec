"""Points that satisfy a problem's premises, found with no help from the prover.

The variables are fixed one at a time, each moved onto or inside the bounds that the earlier ones leave it.
Floats only search: a point counts once mpmath has confirmed every premise.
"""

import math
import operator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from constants.expr import as_expr, sqrt
from tests.support.mp_eval import holds

EXAMPLES, ATTEMPTS = 40, 60
SIZES = st.sampled_from([1, 4, 16]).flatmap(lambda reach: st.floats(-reach, reach)).map(lambda x: 10**x)
INSIDE = 1e-9  # how far from a bound a point stays, as a share of it
_FLOAT = (
    {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow}
    | {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
    | {name: getattr(math, name) for name in ("sqrt", "exp", "log2", "log10", "floor", "ceil")}
    | {"ln": math.log, "neg": operator.neg, "abs": abs, "min": min, "max": max, "=": math.isclose}
    | {"e": lambda: math.e, "pi": lambda: math.pi}
)
# For `a op b = y`: a from y and b, then b from y and a.
_UNDO = {
    "+": (operator.sub, operator.sub),
    "-": (operator.add, lambda y, a: a - y),
    "*": (operator.truediv, operator.truediv),
    "/": (operator.mul, lambda y, a: a / y),
    "sqrt": (lambda y: y**2,),
}


@cache
def sampled(problem):
    """Distinct points at which the premises hold."""
    names, points = problem.variables, []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.tuples(*[SIZES] * len(names)), st.integers(0, 2**32))
    def draw(wishes, seed):
        # Many wishes end on the same bound, so a repeat is tried again with larger ones.
        for scale in (1, 10, 100, 1000):
            scaled = {name: scale * wish for name, wish in zip(names, wishes, strict=True)}
            point = _admitted_point(problem, scaled, f"{seed} {scaled}")
            if point is not None and point not in points:
                points.append(point)
                return

    draw()
    return points


def _admitted_point(problem, wishes, seed):
    """A point at which the premises hold, or None. A variable keeps its wished value where it can."""
    random = Random(seed)
    for _ in range(ATTEMPTS):
        relations = [relation for premise in problem.assumptions for relation in _branch(premise, random)]
        with suppress(ArithmeticError, ValueError, StopIteration):
            point = _build(problem, relations, wishes, random)
            if all(_confirmed(relation, point) for relation in relations):
                return point
        wishes = {name: _anything(random) if random.random() < 0.3 else x for name, x in wishes.items()}
    return None


def _confirmed(relation, point):
    """The two sides of a solved equation may be irrational, and then they agree to every digit."""
    return holds(relation, point) in ((True, None) if relation.op == "=" else (True,))


def _branch(formula, random):
    if formula.is_relation:
        return [formula]
    parts = formula.args if formula.op == "and" else [random.choice(formula.args)]
    return [relation for part in parts for relation in _branch(part, random)]


def _build(problem, relations, wishes, random):
    exact, rough = {}, {}
    on_bounds = random.choice((0.2, 0.6, 0.95))
    for name, own in _order(problem.variables, relations, random):
        solved = [(relation, end) for relation in own if (end := _solve(relation, name)) is not None]
        forced = [end for relation, end in solved if relation.op == "="]
        if forced:
            rough[name], exact[name] = _float(forced[0])(rough), forced[0].subs(exact)
            continue
        options = _options([end for _, end in solved], rough, wishes[name], on_bounds, random)
        if name in problem.integers:
            options = (float(round(option)) for option in options)
        rough[name] = next(x for x in options if _fits(own, rough | {name: x}))
        exact[name] = as_expr(Fraction(rough[name]))
    return exact


def _order(names, relations, random):
    """Each variable with the relations that it completes. The least entangled is left until last."""
    names, order = list(names), []

    def entanglement(name):
        own = [relation for relation in relations if name in relation.variables]
        if any(relation.op == "=" and relation.variables == {name} for relation in own):
            return math.inf
        joint = [relation for relation in own if len(relation.variables) > 1]
        costs = (1 if any(side.leaf == name for side in r.args) else 1.5 for r in joint)
        return sum(costs) + 2 * sum(_solve(r, name) is None for r in joint) + random.random()

    while names:
        last = min(names, key=entanglement)
        names.remove(last)
        order.append((last, [relation for relation in relations if last in relation.variables]))
        relations = [relation for relation in relations if last not in relation.variables]
    return order[::-1]


def _options(ends, point, wish, on_bounds, random):
    """Values to try, best first. Bounds that other variables set come before fixed ones."""
    levels = []
    for end in sorted(ends, key=lambda end: (not end.variables, random.random())):
        with suppress(ArithmeticError, ValueError):
            levels.append((_float(end)(point), bool(end.variables)))
    near = [
        [level * (1 - INSIDE), level * (1 + INSIDE)] if moves else [level, level * (1 + INSIDE)]
        for level, moves in levels
    ]
    for options, (_, moves) in zip(near, levels, strict=True):
        if random.random() < (on_bounds if moves else 0.15):
            yield from options
    yield wish
    ends = [level for level, _ in levels] or [0.0]
    for _ in range(20):
        low, high = random.choice(ends), random.choice(ends)
        reach = high - low if high != low else random.choice((-1, 1)) * (abs(low) or 1) * _anything(random)
        yield low + reach * random.choice((random.random(), 10 ** random.uniform(-6, 0)))
    yield from (option for options in near for option in options)


def _anything(random):
    return 10 ** (random.uniform(-1, 1) * random.choice((1, 4, 16)))


def _fits(relations, point):
    try:
        return all(_float(relation)(point) for relation in relations)
    except (ArithmeticError, ValueError):
        return False


@cache
def _solve(relation, name):
    """The value of `name` that makes the two sides equal, if it occurs once and can be isolated."""
    side, target = relation.args if name in relation.args[0].variables else relation.args[::-1]
    if name in target.variables:
        return None
    while side.op != "var":
        places = [place for place, arg in enumerate(side.args) if name in arg.variables]
        if side.op == "^" and side.args[1].leaf == 2:
            side, target = side.args[0], sqrt(target)
        elif side.op in _UNDO and len(places) == 1:
            others = [arg for arg in side.args if name not in arg.variables]
            side, target = side.args[places[0]], _UNDO[side.op][places[0]](target, *others)
        else:
            return None
    return target


@cache
def _float(tree):
    """The tree as a function of a point."""
    if tree.op == "num":
        constant = float(tree.leaf)
        return lambda point: constant
    if tree.op == "var":
        return operator.itemgetter(tree.leaf)
    operation, args = _FLOAT[tree.op], [_float(arg) for arg in tree.args]
    return lambda point: operation(*[arg(point) for arg in args])

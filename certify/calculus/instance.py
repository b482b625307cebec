"""When a statement may be used: the conditions on a substitution that are not inequalities."""

from collections.abc import Mapping
from itertools import permutations

from certify.calculus.ledger import Ledger
from certify.calculus.records import CERTAIN, Statement
from certify.calculus.syntax import is_integer
from constants.errors import BadInput, unknown_name
from constants.expr import Expr, Operand, as_expr, var


def substitution(proof: Ledger, statement: Statement, given: Mapping[str, Operand]) -> dict[str, Expr]:
    """What each letter of `statement` stands for. A letter that is not `given` keeps its name."""
    home = statement.proof
    if home and home.reading and home.reading is not proof.reading:
        raise BadInput(f"{statement.id} is about one scheme's constants: give this proof the same reading")
    letters = sorted(name for name in statement.variables if not (home and name in home.table))
    for name in given:
        if name not in letters:
            raise unknown_name(f"letter of {statement.id}", name, letters)
    targets = {name: as_expr(given.get(name, var(name))) for name in letters}
    for name, target in targets.items():
        if name in statement.integers and not is_integer(target, proof.integers):
            raise BadInput(f"{statement.id} needs a whole number for {name}, and {target} is not plainly one")
        if name in statement.quantities:
            declared = proof.quantities.get(target.leaf) if target.op == "var" else None
            if declared is None or declared.is_shorthand:
                meaning = statement.quantities[name].meaning
                raise BadInput(
                    f"{statement.id} needs a declared quantity for {name} ({meaning}): pass yours as {name}=…"
                )
    return targets


def check_independence(
    proof: Ledger, statement: Statement, targets: Mapping[str, Expr], sample: frozenset[str]
) -> None:
    """All that `statement` holds fixed must be independent of the sample that its probability is over."""
    if statement.failure is CERTAIN:
        return
    if not sample:
        raise BadInput(f"{statement.id} may fail: say which part of the sample it is run on, with on=")
    for name, target in targets.items():
        is_random = name in statement.quantities and bool(statement.quantities[name].depends.parts)
        shared = proof.dependence(target).shares(sample)
        if shared and not is_random:
            raise BadInput(
                f"{statement.id} needs {name} independent of its sample, but {target} depends on {shared}"
            )
        if is_random and not shared:
            raise BadInput(
                f"{statement.id} measures {name} on its sample, but {target} does not depend on that"
            )
    if shared := proof.dependence(*proof.cases).shares(sample):
        raise BadInput(f"{statement.id} is used in a case that depends on its own sample, {shared}")
    _check_separation(proof, statement, targets)


def _check_separation(proof: Ledger, statement: Statement, targets: Mapping[str, Expr]) -> None:
    """Quantities that the statement's own proof draws from different parts must stay so."""
    random = [name for name, quantity in statement.quantities.items() if quantity.depends.parts]
    for first, second in permutations([name for name in random if name in targets], 2):
        one, other = statement.quantities[first].depends, statement.quantities[second].depends
        ours, theirs = proof.dependence(targets[first]), proof.dependence(targets[second])
        joined = not one.shares(other.parts) and ours.shares(theirs.parts)
        if joined or (one.goes_beyond(other) and not ours.goes_beyond(theirs)):
            raise BadInput(
                f"{statement.id} draws {first} and {second} from different parts of its sample, "
                f"but {targets[first]} and {targets[second]} are not kept apart in that way"
            )

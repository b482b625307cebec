"""Expressions written out for people."""

from constants.expr import Tree

SUM, PRODUCT, POWER, ATOM = range(4)
RELATIONS = {"<": "<", "<=": "≤", ">": ">", ">=": "≥", "=": "=", "!=": "≠"}


def as_text(tree: Tree) -> str:
    return _write(tree)[0]


def _operand(tree: Tree, binding: int) -> str:
    text, strength = _write(tree)
    return text if strength >= binding else f"({text})"


def _write(tree: Tree) -> tuple[str, int]:
    op, args = tree.op, tree.args
    match op:
        case "num":
            return str(tree.leaf), SUM if tree.leaf < 0 or tree.leaf.denominator > 1 else ATOM
        case "var":
            return tree.leaf, ATOM
        case "e" | "pi":
            return op, ATOM
        case "neg":
            return "−" + _operand(args[0], PRODUCT), SUM
        case "+" | "-":
            return f"{_operand(args[0], SUM)} {op} {_operand(args[1], PRODUCT)}", SUM
        case "*" | "/":
            return f"{_operand(args[0], PRODUCT)}{op}{_operand(args[1], POWER)}", PRODUCT
        case "^":
            return f"{_operand(args[0], ATOM)}^{_operand(args[1], ATOM)}", POWER
        case "and" | "or":
            return f" {op} ".join(_operand(arg, PRODUCT) for arg in args), SUM
        case _ if op in RELATIONS:
            return f"{as_text(args[0])} {RELATIONS[op]} {as_text(args[1])}", PRODUCT
    return f"{op}({', '.join(map(as_text, args))})", ATOM

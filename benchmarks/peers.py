"""Other tools put to the prover's problems, each through the most faithful encoding that it can read."""

from fractions import Fraction
from functools import reduce

import cvc5
import sympy
import z3

from constants.expr import num, var
from tests.support.audit import refutes


class SmtLib:
    """The assumptions, and the denial that the claim is defined and true. Unsatisfiable means proved.

    Roots are exact, through new variables. Logarithms and real powers are written with exp, which cvc5 has.
    z3 has none, so for z3 each exp(t) is a variable that is positive and at least 1 + t.
    """

    def __init__(self, problem, has_exp):
        self.problem, self.has_exp, self.exact = problem, has_exp, True
        self.lines, self.done = [], {}
        for name in problem.variables:
            self.lines.append(f"(declare-const |v {name}| {'Int' if name in problem.integers else 'Real'})")
        for assumption in problem.assumptions:
            self.require(self.formula(assumption))
        self.require(f"(not {self.formula(problem.claim)})")

    def __str__(self):
        return "\n".join(self.lines)

    def require(self, fact):
        self.lines.append(f"(assert {fact})")

    def fresh(self, definition):
        name = f"t{len(self.lines)}"
        self.lines.append(f"(declare-const {name} Real)")
        self.require(definition.replace("@", name))
        return name

    def formula(self, formula):
        if not formula.is_relation:
            return f"({formula.op} {' '.join(map(self.formula, formula.args))})"
        (left, left_needs), (right, right_needs) = map(self.term, formula.args)
        relation = f"({'distinct' if formula.op == '!=' else formula.op} {left} {right})"
        return f"(and true {' '.join(sorted(left_needs | right_needs))} {relation})"

    def term(self, expr):
        """The term, and the conditions under which it has a value."""
        if expr not in self.done:
            parts = [self.term(arg) for arg in expr.args]
            text, *needs = self.operation(expr, *(text for text, _ in parts))
            self.done[expr] = text, frozenset(needs).union(*(needs for _, needs in parts))
        return self.done[expr]

    def operation(self, expr, *args):
        match expr.op, *args:
            case ("num",):
                size = f"(/ {abs(expr.leaf.numerator)}.0 {expr.leaf.denominator}.0)"
                return [size if expr.leaf >= 0 else f"(- {size})"]
            case ("var",):
                return [
                    f"(to_real |v {expr.leaf}|)" if expr.leaf in self.problem.integers else f"|v {expr.leaf}|"
                ]
            case ("e",):
                return ["(exp 1.0)" if self.has_exp else self.loose("(< 2.718281828459 @ 2.718281828460)")]
            case ("pi",):
                return ["real.pi" if self.has_exp else self.loose("(< 3.141592653589 @ 3.141592653590)")]
            case "neg", x:
                return [f"(- {x})"]
            case "abs", x:
                return [f"(ite (< {x} 0.0) (- {x}) {x})"]
            case "/", x, y:
                return [f"(/ {x} {y})", f"(distinct {y} 0.0)"]
            case "floor", x:
                return [f"(to_real (to_int {x}))"]
            case "ceil", x:
                return [f"(- (to_real (to_int (- {x}))))"]
            case "min" | "max", *_:
                sign = "<" if expr.op == "min" else ">"
                return [reduce(lambda x, y: f"(ite ({sign} {x} {y}) {x} {y})", args)]
            case "exp", x:
                return [self.exp(x)]
            case "ln", x:
                return [self.ln(x), f"(> {x} 0.0)"]
            case "log2" | "log10", x:
                return [f"(/ {self.ln(x)} {self.ln(expr.op[3:] + '.0')})", f"(> {x} 0.0)"]
            case "sqrt", x:
                return self.rational_power(x, Fraction(1, 2))
            case "^", x, y:
                power = _rational(expr.args[1])
                if power is not None and max(abs(power.numerator), power.denominator) <= 100:
                    return self.rational_power(x, power)
                return self.real_power(x, y)
        return [f"({expr.op} {' '.join(args)})"]

    def loose(self, definition):
        self.exact = False
        return self.fresh(definition)

    def exp(self, x):
        if self.has_exp:
            return f"(exp {x})"
        if x not in self.done:
            self.done[x] = self.loose(f"(and (> @ 0.0) (>= @ (+ 1.0 {x})))")
        return self.done[x]

    def ln(self, x):
        if ("ln", x) not in self.done:
            known = f"(= (exp @) {x})" if self.has_exp else f"(<= (- 1.0 (/ 1.0 {x})) @ (- {x} 1.0))"
            self.done["ln", x] = (self.fresh if self.has_exp else self.loose)(f"(=> (> {x} 0.0) {known})")
        return self.done["ln", x]

    def rational_power(self, x, power):
        needs = []
        if power.denominator > 1:
            needs.append(f"(>= {x} 0.0)")
            x = self.fresh(f"(=> (>= {x} 0.0) (and (>= @ 0.0) (= (*{' @' * power.denominator}) {x})))")
        product = f"(* 1.0 1.0{f' {x}' * abs(power.numerator)})"
        return [product, *needs] if power >= 0 else [f"(/ 1.0 {product})", f"(distinct {x} 0.0)", *needs]

    def real_power(self, x, y):
        """Exact for a base that is not negative. For a negative one it counts as undefined."""
        value = f"(ite (= {x} 0.0) (ite (= {y} 0.0) 1.0 0.0) {self.exp(f'(* {y} {self.ln(x)})')})"
        return [value, f"(or (> {x} 0.0) (and (= {x} 0.0) (>= {y} 0.0)))"]


def _rational(expr):
    value = (
        None if expr.variables or any(part.op == "^" for part in expr.subtrees()) else expr.to_sympy().doit()
    )
    return Fraction(value.p, value.q) if value is not None and value.is_Rational else None


def ask_z3(problem, seconds):
    encoding, solver = SmtLib(problem, has_exp=False), z3.Solver()
    solver.set(timeout=int(1000 * seconds))
    solver.from_string(str(encoding))
    answer = solver.check()
    if answer != z3.sat:
        return "proved" if answer == z3.unsat else "unknown"
    if encoding.exact:
        return "refuted"
    # The model may use values that exp does not take, so it counts only if it really is a counterexample.
    point = {}
    for name in problem.variables:
        value = solver.model().eval((z3.Int if name in problem.integers else z3.Real)(f"v {name}"), True)
        point[name] = num((value.approx(30) if z3.is_algebraic_value(value) else value).as_string())
    return "refuted" if point and refutes(problem, point) else "unknown"


def ask_cvc5(problem, seconds):
    """Its defaults, then its stronger options, since each decides claims that the other does not."""
    script = f"(set-logic ALL)\n{SmtLib(problem, has_exp=True)}"
    stronger = ["nl-ext-tplanes"] + ["nl-cov"] * ("(exp " not in script and "real.pi" not in script)
    for options in ([], stronger):
        solver = cvc5.Solver(cvc5.TermManager())
        solver.setOption("tlimit-per", str(int(450 * seconds)))
        for option in options:
            solver.setOption(option, "true")
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "claim")
        while not (command := parser.nextCommand()).isNull():
            command.invoke(solver, parser.getSymbolManager())
        if not (answer := solver.checkSat()).isUnknown():
            return "proved" if answer.isUnsat() else "refuted"
    return "unknown"


def ask_sympy(problem, seconds):
    """Evaluation, then solving in one variable or asking and simplifying in several."""
    signs = {}
    for name in problem.variables:
        bounds = [a for a in problem.assumptions if a.op[0] == ">" and a.args[0] is var(name)]
        least = [(_rational(a.args[1]), a.op == ">") for a in bounds if _rational(a.args[1]) is not None]
        sign = (
            "positive"
            if any(low >= (0, True) for low in least)
            else "nonnegative"
            if (0, False) in least
            else "real"
        )
        signs[sympy.Symbol(name, real=True)] = sympy.Symbol(
            name, **{sign: True}, **({"integer": True} if name in problem.integers else {})
        )
    claim, *given = (formula.to_sympy().doit() for formula in (problem.claim, *problem.assumptions))
    steps = [lambda: claim.subs(signs), lambda: sympy.ask(claim, sympy.And(*given))]
    steps += [lambda: _solve(claim, given, *signs, bool(problem.integers))] * (len(signs) == 1)
    for step in (*steps, lambda: sympy.simplify(claim.subs(signs))):
        try:
            truth = step()
        except Exception:
            continue
        if truth in (True, False):
            return "proved" if truth else "refuted"
    return "unknown"


def _solve(claim, given, x, whole):
    domain = sympy.Intersection(sympy.S.Reals, *(sympy.solveset(fact, x, sympy.S.Reals) for fact in given))
    failures = sympy.solveset(sympy.Not(claim), x, domain)
    if failures.has(sympy.ConditionSet):
        return None
    return (failures & sympy.S.Integers if whole else failures).is_empty

"""The grammar of claims: chains of comparisons, intervals, `and`, `or` and commas."""

from itertools import pairwise

from certify.parser.expressions import ExpressionReader
from certify.parser.limits import MAX_MEMBERS
from certify.parser.tokens import Token
from certify.parser.vocabulary import COMMA_IN_NUMBER, REFUSED
from constants.expr import OPPOSITE, Expr, Formula, Tree, all_of, any_of, eq, relate


class FormulaReader(ExpressionReader):
    def whole_expression(self) -> Expr:
        expression = self.value()
        self._finish()
        return expression

    def whole_formula(self, commas: bool) -> Formula:
        parts = [self._formula(self.content(lists=True))]
        while self.next.kind == ",":
            comma, in_number = self.next, self.at_comma_in_number()
            self.take(",")
            self.take("and")
            part = self.content(lists=True)
            if in_number and isinstance(part, Expr):
                raise self.error(COMMA_IN_NUMBER, comma)
            if not commas:
                raise self.error("a comma in the claim is ambiguous: write 'and', or use --assume", comma)
            parts.append(self._formula(part))
            self._check_comma(parts[-2], parts[-1], comma)
        self._finish()
        return all_of(*parts)

    def content(self, lists: bool = False) -> Tree:
        alternatives = [[self._comparison(lists)]]
        while word := self.take("and", "or"):
            self._formula(alternatives[-1][-1], word)
            if word.kind == "or":
                alternatives.append([])
            alternatives[-1].append(self._formula(self._comparison(lists)))
        if isinstance(alternatives[0][0], Expr):
            return alternatives[0][0]
        return any_of(*(all_of(*map(self._formula, parts)) for parts in alternatives))

    def _finish(self) -> None:
        if self.next.kind != "end":
            raise self.expected("an operator or the end")

    def _formula(self, tree: Tree, word: Token | None = None) -> Formula:
        if isinstance(tree, Formula):
            return tree
        what = "a comparison such as <="
        raise self.error(f"expected {what} before '{word.kind}'", word) if word else self.expected(what)

    def _check_comma(self, before: Formula, after: Formula, comma: Token) -> None:
        if before.is_relation and after.is_relation and before.op[0] == after.op[0] in "<>":
            (bound, first), second = before.args, after.args[0]
            if not bound.variables and first.op == second.op == "var" and first is not second:
                hint = "write 0 < x < 1, 0 < y < 1 to bound both, or else 0 < x and y < 1"
                raise self.error(f"a comma as in 0 < x, y < 1 is ambiguous: {hint}", comma)

    def _comparison(self, lists: bool) -> Tree:
        """A chain. With `lists` it may start with several variables, as in `x, y > 0`."""
        subjects = [self.sum()]
        while lists and subjects[-1].op == "var" and self.take(","):
            subjects.append(self.sum())
            if len(subjects) > MAX_MEMBERS:
                raise self.error(f"past the limit of {MAX_MEMBERS} variables in a list")
        if self.take("in"):
            return self._membership([self.value(subject) for subject in subjects])
        signs, sides = [], []
        while sign := self.take(*OPPOSITE):
            self._check_missing_comma()
            signs.append(sign.kind)
            sides.append(self.value())
        if not signs:
            if len(subjects) > 1:
                raise self.expected("a comparison after the list of variables")
            return subjects[0]
        first = [relate(signs[0], self.value(subject), sides[0]) for subject in subjects]
        return all_of(
            *first, *(relate(op, *pair) for op, pair in zip(signs[1:], pairwise(sides), strict=True))
        )

    def _check_missing_comma(self) -> None:
        """Refuse `x > 1 y > 1`, which would otherwise be the chain x > y > 1."""
        around = self.tokens[max(0, self.index - 2) : self.index + 3]
        match [token.kind for token in around]:
            case ["name", _, "number", "name", sign] if sign in OPPOSITE and around[2].end < around[3].start:
                raise self.error(
                    "this is ambiguous: put * for a product, or a comma between conditions", around[3]
                )

    def _membership(self, subjects: list[Expr]) -> Formula:
        if opener := self.take("{", r"\{"):
            members = self.values()
            if len(members) > MAX_MEMBERS:
                raise self.error(f"past the limit of {MAX_MEMBERS} members of a set", opener)
            if not self.take("}", r"\}"):
                raise self.expected("'}'")
            return all_of(*(any_of(*(eq(subject, member) for member in members)) for subject in subjects))
        (low, above), (high, below) = ((None, ""), (None, "")) if self.take("ℝ") else self._interval()
        parts = []
        for subject in subjects:
            bounds = [] if low is None else [relate(above, low, subject)]
            bounds += [] if high is None else [relate(below, subject, high)]
            parts += bounds or [eq(subject, subject)]
        return all_of(*parts)

    def _interval(self) -> tuple[tuple[Expr | None, str], tuple[Expr | None, str]]:
        opener = self.take("(", "[")
        if opener is None and self.next.value in ("N", "Z"):
            raise self.error(f"'{self.next.value}' {REFUSED['ℤ']}")
        if opener is None:
            raise self.expected("an interval such as (0, 1], or a set such as {1, 2}")
        low = self._end("-")
        if not self.take(","):
            raise self.expected("a comma between the ends of the interval")
        high = self._end("+")
        closer = self.take(")", "]")
        if closer is None:
            raise self.expected("')' or ']' to close the interval")
        return (low, "<" if opener.kind == "(" else "<="), (high, "<" if closer.kind == ")" else "<=")

    def _end(self, sign: str) -> Expr | None:
        """One end of an interval, or None for the infinity of that sign."""
        start = self.index
        if (self.take(sign) or sign == "+") and self.take("∞"):
            return None
        self.index = start
        return self.value()

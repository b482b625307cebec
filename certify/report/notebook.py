"""How results show in Jupyter."""

from certify.calculus import Statement
from certify.calculus.records import CERTAIN
from certify.report.writing import html_templates
from certify.review import Review, Row
from certify.sheet import Sheet
from constants.notation import as_latex


def cell_html(review: Review | None = None, row: Row | None = None, sheet: Sheet | None = None) -> str:
    template = html_templates(linked=False).get_template("cell.html")
    return template.render(review=review, row=row, sheet=sheet)


def statement_latex(statement: Statement) -> str:
    """What is stated, which says nothing of whether it is proved."""
    lines = [rf"\text{{if }} & {as_latex(fact.claim)}" for fact in statement.hypotheses[:1]]
    lines += [rf"\text{{and }} & {as_latex(fact.claim)}" for fact in statement.hypotheses[1:]]
    lines.append((r"\text{then }" if lines else "") + f" & {as_latex(statement.conclusion)}")
    if statement.failure is not CERTAIN:
        lines.append(rf"& \text{{except with probability }} {as_latex(statement.failure)}")
    return r"$$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$$"

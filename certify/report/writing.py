"""Fill the templates. Both escape every value, unless a filter has already written it in their language."""

import re
from collections import Counter
from functools import cache
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from certify import figures, outline, verdict
from certify.calculus.records import CERTAIN
from certify.calculus.trusted import TRUSTED
from certify.report import overview
from certify.report.contents import Report
from certify.report.formulas import html_formula, tex_formula
from certify.report.graph import dependency_graph, originals
from certify.report.pictures import PICTURES
from certify.report.prose import html_prose, tex_prose, tex_text
from constants.expr import var
from constants.reading import round_up
from simulations.experiments import CONFIDENCE

_NAMES: dict[str, Any] = {
    "figures": figures,
    "verdict": verdict,
    "outline": outline,
    "overview": overview,
    "originals": originals,
    "Counter": Counter,
    "round_up": round_up,
    "var": var,
    "CONFIDENCE": CONFIDENCE,
    "CERTAIN": CERTAIN,
    "TRUSTED": TRUSTED,
}


class Tex(str):
    """Text that is LaTeX already."""


def _environment(**options: Any) -> Environment:
    loader = PackageLoader("certify.report")
    environment = Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **options
    )
    environment.globals.update(_NAMES, version=version("pac-certify"))
    environment.filters.update(
        figure=figures.figure, exact_and_short=figures.exact_and_short, roughly=overview.roughly
    )
    return environment


@cache
def html_templates(linked: bool) -> Environment:
    """In a notebook nothing is `linked`, as a link's target may be in no cell or in several."""
    environment = _environment(autoescape=True)
    environment.filters.update(prose=html_prose, math=html_formula)
    environment.globals.update(PICTURES, linked=linked, dependency_graph=dependency_graph)
    return environment


@cache
def _tex_templates() -> Environment:
    environment = _environment(
        block_start_string="((*",
        block_end_string="*))",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="((=",
        comment_end_string="=))",
        keep_trailing_newline=True,
        finalize=lambda value: value if isinstance(value, Tex) else tex_text(str(value)),
    )
    environment.filters.update(
        prose=lambda text: Tex(tex_prose(text)), math=lambda tree: Tex(tex_formula(tree)), tex=Tex
    )
    return environment


def as_page(report: Report) -> str:
    """One HTML file that needs no other, no script and no network."""
    return html_templates(linked=True).get_template("page.html").render(**vars(report))


def as_appendix(report: Report) -> str:
    """A whole LaTeX document in ASCII, for pdflatex."""
    text = _tex_templates().get_template("appendix.tex").render(**vars(report))
    # TeX cannot read a line of any length, and takes one line break for a space.
    return re.sub(r"(.{200}\S*) (?=\S)", "\\1\n", text)

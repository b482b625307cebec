"""The verdict, arranged for a page: the bounds as a table, and the other sentences under it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite

from certify.calculus.trusted import TRUSTED_SOFTWARE
from certify.explore.task import USUAL
from certify.explore.versus_erm import advantage
from certify.figures import exact_figure, figure
from certify.review import Review, Row
from certify.sheet import Sheet
from certify.verdict import NOT_REVIEWED, PAPER, THEOREMS, bound_sentence, summary
from constants.bounds import FINAL, unit
from constants.derived import PROVED_C
from constants.expr import eq
from constants.reading import Reading, round_up
from constants.symbols import m, w
from simulations.experiments import Experiment

BOUND, UNIT = FINAL, eq(w, unit(m))
ABOUT_SIZES = (
    "The bounds hold for the sample sizes that each result assumes. Where one beats plain ERM’s bound (D.2) "
    f"is found in floats, at d = {USUAL.d} and δ = {float(USUAL.delta)}, and is not proved."
)
ABOUT_FINDINGS = "Each comes from running the same lemmas on the printed values, on the paper’s own schemes."
ABOUT_STEPS = (
    "A derived step is proved from what it uses, or is an instance of another result. A lifted step is an "
    "earlier one, integrated over the test point or taken at its largest. Cited and argued steps are "
    "trusted. Where both sides of a step are numbers, its slack is their gap as a share of the larger. "
    "A name in brackets is an assumption, a case or a definition, and x = x says that x is defined."
)
EXPERIMENT_KINDS = {"statement": "as stated", "bite": "a sharper form", "argued": "an argued step"}
ALSO_TRUSTED = (
    f"{'; '.join(TRUSTED_SOFTWARE)}; this checker; "
    "and that each quantity means what the theorem used on it takes it to mean."
)


@dataclass(frozen=True)
class Bound:
    row: Row
    reading: Reading

    @property
    def lead(self) -> Fraction:
        return round_up(self.reading["lead"])

    @property
    def beats_erm_from(self) -> float:
        return advantage(self.reading, USUAL).least_size


def title(review: Review) -> str:
    if any(row.entry for row in review.asked):
        return PAPER
    return "; ".join(row.result.proof.title or row.id for row in review.asked)


def bounds(review: Review) -> list[Bound]:
    """The proved bounds that the verdict states."""
    rows = (row for id in THEOREMS for row in review.asked if row.entry and row.entry.id == id)
    return [
        Bound(row, row.result.proof.reading)
        for row in rows
        if row.result.status == "proved" and row.result.proof.reading
    ]


def remarks(review: Review) -> list[str]:
    """The verdict's paragraphs, but for those that the table of bounds replaces."""
    tabled = {bound_sentence(bound.row) for bound in bounds(review)}
    return [paragraph for paragraph in summary(review) if paragraph not in tabled]


def sheet_standing(sheet: Sheet) -> str:
    """Whether the results that stand behind the constants are proved."""
    fates = "; ".join(f"{result.id} is {result.status}" for result in sheet.proofs)
    assumed = f" Your C is assumed by you: the cited bound gives {PROVED_C}." * (sheet["C"].value < PROVED_C)
    return (
        f"With these values, {fates}.{assumed} Irrational constants are rounded up. A letter that is not "
        f"listed here is given with the results that use it. {NOT_REVIEWED}"
    )


def experiments_sentence(experiments: Sequence[Experiment]) -> str:
    counts = Counter(one.status for one in experiments)
    return (
        f"Experiments: {counts['holds']} holding, {counts['violated']} violated and "
        f"{counts['vacuous']} vacuous (the bound cannot be exceeded at the size that was run). "
        "They are evidence, and prove nothing."
    )


def exact_and_short(value: Fraction) -> str:
    exact, short = exact_figure(value), figure(value)
    return exact if exact == short or value.denominator == 1 else f"{exact} ≈ {short}"


def roughly(value: float, digits: int = 2) -> str:
    """A figure that comes from floats."""
    return figure(Fraction(f"{value:.{digits}g}")) if isfinite(value) else "∞"

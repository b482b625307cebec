"""`certify constants`."""

from typing import TYPE_CHECKING, Any

from certify.cli.options import C1, C2, Json, Learner, UniformC, own_constants, scheme_options
from certify.cli.output import EXIT_FOR, print_json, print_paragraph, print_table

if TYPE_CHECKING:
    from certify.sheet import Sheet

EXAMPLE = "certify constants --c1 1e26 --c2 1e21"


@scheme_options
def run(
    given: dict[str, Any],
    learner: Learner = None,
    c1: C1 = None,
    c2: C2 = None,
    uniform: UniformC = None,
    as_json: Json = False,
) -> int:
    """Show a scheme's constants, printed beside derived, and prove the bound that they give."""
    from certify.sheet import constants_sheet
    from constants.scheme import Scheme

    sheet = constants_sheet(Scheme.of(learner or "tie-break", **given), own_constants(c1, c2, uniform))
    if as_json:
        print_json(_document(sheet))
    else:
        _print_sheet(sheet)
    return EXIT_FOR[sheet.status]


def _document(sheet: "Sheet") -> dict[str, Any]:
    from certify.figures import exact_figure

    constants = {
        line.name: {
            "exact": exact_figure(line.value),
            "value": float(line.value),
            "printed": None if line.printed is None else float(line.printed),
            "formula": None if line.formula is None else str(line.formula),
            "meaning": line.meaning,
        }
        for line in sheet.lines
    }
    return {
        "scheme": sheet.scheme.as_strings(),
        "status": sheet.status,
        "fails_at": _failing(sheet),
        "constants": constants,
    }


def _failing(sheet: "Sheet") -> list[str]:
    steps = (f"{owner.id}.{step.step.name}" for result in sheet.proofs for owner, step in result.failures())
    return list(dict.fromkeys(steps))


def _print_sheet(sheet: "Sheet") -> None:
    from certify.figures import exact_figure, figure
    from certify.verdict import NOT_REVIEWED
    from constants.derived import PROVED_C

    print_paragraph(sheet.scheme.as_options(), first="Scheme: ")
    print()
    rows = []
    for line in sheet.lines:
        exact, short = exact_figure(line.value), figure(line.value)
        derived = exact if exact == short or line.value.denominator == 1 else f"{exact} ≈ {short}"
        rows.append([line.name, "" if line.printed is None else figure(line.printed), derived, line.meaning])
    print_table(("constant", "printed", "derived", ""), rows)
    print()
    if sheet.status == "proved":
        print_paragraph(
            f"Proved with these values: {sheet.proofs[0].id}, and the own bound for {sheet.scheme.learner}."
        )
    else:
        print_paragraph(f"NOT proved with these values: {', '.join(_failing(sheet))} is {sheet.status}.")
    if sheet["C"].value < PROVED_C:
        print_paragraph(f"Your C is assumed by you: the cited bound gives {PROVED_C}.")
    print_paragraph(f"Irrational constants are rounded up to six digits. {NOT_REVIEWED}")

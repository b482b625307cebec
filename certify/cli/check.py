"""`certify check`."""

from typing import Annotated, Any

import typer

from certify.cli.options import C1, C2, AsPrinted, Json, Learner, UniformC, own_constants, scheme_options
from certify.cli.output import EXIT_FOR, print_json

EXAMPLE = "certify check D.1 --branches 9 --active 1/9"

Results = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[RESULT]...",
        help="An arXiv number (C.4, D.1, 3.1), a name (region, gated), or your own proof file, "
        "which is RUN as Python code. The default is the whole paper.",
    ),
]


@scheme_options
def run(
    given: dict[str, Any],
    results: Results = None,
    learner: Learner = None,
    as_printed: AsPrinted = False,
    own: Annotated[
        bool, typer.Option("--all", help="Add this project's own results to the paper's.")
    ] = False,
    c1: C1 = None,
    c2: C2 = None,
    uniform: UniformC = None,
    as_json: Json = False,
) -> int:
    """Check the paper's proof, or one result of it step by step."""
    from certify.cli.review_json import review_document
    from certify.cli.review_text import print_review
    from certify.review import check

    constants = own_constants(c1, c2, uniform)
    review = check(*results or (), learner=learner, as_printed=as_printed, own=own, **constants, **given)
    if as_json:
        print_json(review_document(review))
    else:
        print_review(review)
    return EXIT_FOR[review.status]

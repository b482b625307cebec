"""certify simulate: each result against runs of the real learner."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from certify.cli.options import Json, Learner, scheme_options, whole
from certify.cli.output import Exit, print_json, print_paragraph, print_table
from certify.cli.running import Jobs, Scheduler, Seed, Trials, working
from constants.errors import BadInput

if TYPE_CHECKING:
    from collections.abc import Sequence

    from simulations.experiments import Experiment

EXAMPLE = "certify simulate D.1 gated --trials 200"

Results = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[RESULT]...",
        help="An arXiv number (C.4, D.1, 3.1) or a name (region, gated). The default is every result.",
    ),
]
Twins = Annotated[
    bool,
    typer.Option("--twins", help="Tighten each bound or break the learner, to see that it is caught."),
]


@scheme_options
def run(
    given: dict[str, Any],
    results: Results = None,
    learner: Learner = None,
    twins: Twins = False,
    trials: Trials = None,
    seed: Seed = "0",
    jobs: Jobs = "1",
    scheduler: Scheduler = None,
    json: Json = False,
) -> int:
    """Run the real learner, and measure each result against its bound."""
    ids = [_result(name) for name in results or ()]
    from simulations.experiments import CONFIDENCE, run_experiments

    with working("trials", jobs, scheduler) as workers:
        experiments = run_experiments(
            ids,
            learner=learner,
            trials=None if trials is None else whole("--trials", trials),
            seed=whole("--seed", seed),
            workers=workers,
            twins=twins,
            **given,
        )
    if json:
        print_json({"confidence": CONFIDENCE, "experiments": [asdict(one) for one in experiments]})
    else:
        _print_table(experiments, CONFIDENCE)
        if ids:
            _print_details(experiments)
        if ids or given:
            _print_schemes(experiments)
        _print_verdict(experiments, named=bool(ids))
    return Exit.REFUTED if any(one.status == "violated" for one in experiments) else Exit.HOLDS


def _result(name: str) -> str:
    from certify.lemmas.catalogue import find

    if name.lower().endswith(".py"):
        raise BadInput("a proof file has no experiments: give a result, such as C.4")
    return find(name).id


def _print_table(experiments: Sequence[Experiment], confidence: float) -> None:
    header = ["experiment", "status", "shows", "measured", f"{confidence:.1%} interval", "bound"]
    print_table(header, map(_row, experiments))


def _row(one: Experiment) -> list[str]:
    low, high = one.interval
    shows = "failures" if one.scale == "frequency" else "level"
    return [one.id, one.status, shows, f"{one.measured:.4g}", f"{low:.4g} to {high:.4g}", f"{one.bound:.4g}"]


def _print_details(experiments: Sequence[Experiment]) -> None:
    for one in experiments:
        print()
        print_paragraph(f"{one.what}.", f"{one.id}: ")
        print_paragraph(one.claim, "  claim  ")
        print_paragraph(f"{one.trials} trials: {one.setting}", "  run    ")
        if one.twin:
            print_paragraph(one.twin, "  twin   ")
        if one.reach is not None:
            print_paragraph(f"the left side came to at most {one.reach:.3g} times the right", "  reach  ")


def _print_schemes(experiments: Sequence[Experiment]) -> None:
    for scheme in dict.fromkeys(one.scheme for one in experiments if one.scheme):
        print()
        results = dict.fromkeys(one.result for one in experiments if one.scheme == scheme)
        print_paragraph(f"Run with {scheme}: {', '.join(results)}")


def _print_verdict(experiments: Sequence[Experiment], named: bool) -> None:
    from certify.lemmas.catalogue import CATALOGUE

    count = Counter(one.status for one in experiments)
    violated = ", ".join(one.id for one in experiments if one.status == "violated")
    print()
    print_paragraph(
        f"{count['holds']} hold, {count['vacuous']} vacuous, {count['violated']} violated"
        + (f": {violated}." if violated and not experiments[0].twin else ".")
    )
    if weak := sum(one.status == "holds" and one.too_few_trials for one in experiments):
        print_paragraph(f"{weak} of those that hold had too few trials to be violated: raise --trials.")
    print_paragraph(
        "failures: the share of trials in which the claim failed, against the chance that it is allowed. "
        "level: the value that its left side keeps to, except with that chance. "
        "A vacuous bound cannot be exceeded, so it tests nothing. Experiments are evidence, not proof."
    )
    if own := [id for id in dict.fromkeys(one.result for one in experiments) if CATALOGUE[id].is_own]:
        print_paragraph(f"This project's own, and not peer-reviewed: {', '.join(own)}.")
    if not named:
        print("For each claim and how it was run, name a result: certify simulate D.1")

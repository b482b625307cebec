"""Which results have experiments, where they are written, and the scheme that each runs with."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from constants.errors import BadInput, unknown_name
from constants.scheme import Scheme
from simulations.experiments.plan import Plan


class Home(NamedTuple):
    planner: str  # "module:function", below simulations.experiments.results
    learner: str | None = None  # for a theorem about one learner


RESULTS = {
    "chernoff": Home("tails:chernoff"),
    "chernoff-upper": Home("tails:chernoff_upper"),
    "hoeffding": Home("tails:hoeffding"),
    "markov": Home("tails:markov"),
    "C.3": Home("bernstein:bernstein"),
    "C.6": Home("uniform_convergence:uniform_convergence"),
    "D.2": Home("erm:erm"),
    "region": Home("region:region"),
    "split": Home("split:split"),
    "leaves": Home("leaves:leaves"),
    "A": Home("leaves:appendix_count"),
    "kept": Home("kept:kept"),
    "blocks": Home("blocks:blocks"),
    "C.5": Home("one_level:one_level"),
    "C.4": Home("induction:induction"),
    "C.1": Home("family:family"),
    "draw": Home("draw:draw"),
    "C.2": Home("drawn_family:drawn_family"),
    "3.1": Home("vote:vote", "vote"),
    "D.1": Home("tie_break:tie_break", "tie-break"),
    "every-size": Home("every_size:every_size", "tie-break"),
    "1.1": Home("best_of_both:best_of_both", "tie-break"),
    "C.4-termwise": Home("induction:termwise"),
    "leave-one-out": Home("leave_one_out:leave_one_out"),
    "own-induction": Home("induction:own_induction"),
    "margin": Home("margin:margin"),
    "own-drawn": Home("drawn_family:own_drawn"),
    "draw-close": Home("draw:draw_close", "gated"),
    "vote": Home("vote:own_vote", "vote"),
    "tie-break": Home("tie_break:own_tie_break", "tie-break"),
    "gated": Home("gated:gated", "gated"),
    "own-every-size": Home("every_size:own_every_size"),
}
PURE_ALGEBRA = ("share",)


def plans_for(
    results: Sequence[str], learner: str | None, given: Mapping[str, Any]
) -> list[tuple[str, Plan]]:
    """Each result with each of its plans. Anything that cannot be run is refused here, before any work."""
    main = "tie-break" if learner is None else learner
    if not results or learner is not None:
        Scheme.of(main, **given)
    everything = [id for id, home in RESULTS.items() if learner is None or home.learner in (None, learner)]
    planned = []
    for result in dict.fromkeys(results or everything):
        home = _home(result, learner)
        # Unless a result is named, the options describe one learner's scheme and the others keep their own.
        fields = given if results or home.learner in (None, main) else {}
        module, function = home.planner.split(":")
        planner = getattr(import_module(f"simulations.experiments.results.{module}"), function)
        planned += [(result, plan) for plan in planner(Scheme.of(home.learner or main, **fields))]
    return planned


def _home(result: str, learner: str | None) -> Home:
    if result in PURE_ALGEBRA:
        raise BadInput(f"{result} is pure algebra, with nothing to run: see certify check {result}")
    if result not in RESULTS:
        raise unknown_name("result", result, RESULTS)
    home = RESULTS[result]
    if learner is not None and home.learner not in (None, learner):
        raise BadInput(f"{result} is about the {home.learner} learner, not {learner}")
    return home

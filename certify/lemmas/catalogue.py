"""Which results there are, and where each is written."""

from dataclasses import dataclass

from certify.lemmas.scope import SCOPES
from constants.errors import unknown_name
from constants.table import Route


@dataclass(frozen=True)
class Entry:
    id: str  # the arXiv number, or a name
    title: str
    builder: str  # "module:function", below certify.lemmas
    neurips: str = ""
    route: Route = "paper"
    learner: str | None = None  # for a theorem about one learner

    @property
    def scope(self) -> str:
        return SCOPES.get(self.id, "")

    @property
    def is_own(self) -> bool:
        """This project's argument, which is not peer-reviewed."""
        return self.builder.startswith("own.") or self.route == "own"


_ENTRIES = (
    Entry("chernoff", "Chernoff's lower tail", "chernoff:chernoff"),
    Entry("chernoff-upper", "Chernoff's upper tail", "chernoff:chernoff_upper"),
    Entry("hoeffding", "Hoeffding's bound", "hoeffding:hoeffding"),
    Entry("markov", "Markov's bound", "markov:markov"),
    Entry("C.3", "Bernstein's bounds", "bernstein:bernstein", "B.3"),
    Entry("C.6", "Uniform convergence", "uniform_convergence:uniform_convergence", "B.6"),
    Entry("D.2", "The error of ERM", "erm:erm", "C.2"),
    Entry("share", "The price of sharing out δ", "share:share"),
    Entry("region", "The region lemma", "region:region"),
    Entry("split", "The sizes of the split", "split:split"),
    Entry("leaves", "The number of leaves", "leaves:leaves"),
    Entry("A", "Appendix A's count of leaves", "leaves:appendix_count"),
    Entry("kept", "A block's voters on a region", "kept:kept"),
    Entry("blocks", "The best hypothesis on the leaves", "blocks:blocks"),
    Entry("C.5", "One level of the recursion", "one_level:one_level", "B.5"),
    Entry("C.4", "The induction", "induction:induction", "B.4"),
    Entry("C.1", "The whole family", "family:family", "B.1"),
    Entry("draw", "Drawing voters", "draw:draw"),
    Entry("C.2", "The drawn voters", "drawn_family:drawn_family", "B.2"),
    Entry("3.1", "The plain vote", "vote:vote", learner="vote"),
    Entry("D.1", "The tie-break learner", "tie_break:tie_break", "C.1", learner="tie-break"),
    Entry("every-size", "D.1 for every sample size", "every_size:every_size", learner="tie-break"),
    Entry("1.1", "The best of both", "best_of_both:best_of_both", "1.4", learner="tie-break"),
    Entry("C.4-termwise", "C.4 with a smaller c₁", "own.termwise:termwise"),
    Entry("leave-one-out", "Leave one block out", "own.leave_one_out:leave_one_out", route="own"),
    Entry("own-induction", "The induction, leaving one block out", "own.induction:induction", route="own"),
    Entry("margin", "The margin of the whole family", "own.margin:margin", route="own"),
    Entry("own-drawn", "The drawn voters, by the margin", "own.drawn_family:drawn_family", route="own"),
    Entry("draw-close", "Drawing voters, both tails", "draw:draw_close", route="own", learner="gated"),
    Entry("vote", "The plain vote, by the margin", "own.vote:vote", route="own", learner="vote"),
    Entry(
        "tie-break", "D.1 with smaller Γ₁ and Γ₂", "own.tie_break:tie_break", route="own", learner="tie-break"
    ),
    Entry("gated", "The gated vote", "own.gated:gated", route="own", learner="gated"),
    Entry("own-every-size", "The own bound for every sample size", "every_size:own_every_size", route="own"),
)
CATALOGUE = {entry.id: entry for entry in _ENTRIES}
_PREFIXES = ("theorem", "lemma", "section", "appendix", "thm.", "thm", "§")


def find(name: str) -> Entry:
    """The result that `name` means, also as "c.4", "C4", "Lemma C.4" or "§3.1"."""
    key = name.strip().lower()
    for prefix in _PREFIXES:
        key = key.removeprefix(prefix).strip()
    for entry in _ENTRIES:
        if key.replace(".", "").replace("_", "-") == entry.id.lower().replace(".", ""):
            return entry
    error = unknown_name("result", name, CATALOGUE)
    for entry in _ENTRIES:
        if key and key == entry.neurips.lower():
            error.args = (
                f"unknown result {name!r}: results go by arXiv number, and NeurIPS {name} is {entry.id}",
            )
    raise error

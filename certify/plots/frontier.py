"""The frontier: what a smaller lead costs in Γ₂ and in Γ₁."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from certify.explore import LIMITS, Frontier

STYLES = {"vote": ("C1", "s"), "tie-break": ("C2", "^"), "gated": ("C3", "D")}
LEAD_TICKS = (1.000001, 1.0001, 1.01, 1.05, 1.25, 2, 5, 15, 100)


def frontier_figure(frontier: Frontier) -> Figure:
    """Proved points, joined for the eye, with the paper's own and each learner's limit."""
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True)
    for axes, name, label in zip(panels, ("gamma2", "gamma1"), ("Γ₂", "Γ₁"), strict=True):
        _panel(axes, frontier, name)
        axes.set(xlabel="lead (lead − 1 on a log scale)", ylabel=label)
    figure.suptitle("Proved bounds: lead·τ + Γ₁·√(τw) + Γ₂·w, where w = (d + ln(e/δ))/m")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure


def _panel(axes: Axes, frontier: Frontier, name: str) -> None:
    for learner, (colour, marker) in STYLES.items():
        if points := [point for point in frontier.points if point.learner == learner]:
            axes.plot(
                [float(point.lead - 1) for point in points],
                [float(getattr(point, name)) for point in points],
                color=colour,
                marker=marker,
                markersize=4,
                linewidth=1,
                label=f"{learner} (own proof, not peer-reviewed)",
            )
    for point in frontier.paper:
        label = f"the paper's {point.learner}, by its {point.result}"
        height, colour = float(getattr(point, name)), STYLES[point.learner][0]
        axes.plot(float(point.lead - 1), height, "*", color=colour, mec="black", markersize=13, label=label)
    limit = LIMITS["tie-break"] - 1
    axes.axvline(limit, color="black", linestyle=":", linewidth=1, label="limit of vote and tie-break")
    axes.set(xscale="log", yscale="log")
    low, high = axes.get_xlim()
    ticks = [lead for lead in LEAD_TICKS if low <= lead - 1 <= high]
    axes.set_xticks([lead - 1 for lead in ticks], [str(lead) for lead in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)

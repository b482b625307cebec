"""Experiments at a glance: each measured value, with its interval, against its bound."""

from collections.abc import Sequence
from math import floor, log10

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simulations.experiments import Experiment

COLOURS = {"holds": "#1a7f37", "violated": "#cf222e", "vacuous": "#6e7781"}
# Everything measured is a chance or a mass, so a bound past this edge is drawn as an arrow.
EDGE = 2.5


def experiments_figure(experiments: Sequence[Experiment]) -> Figure:
    """One row for each experiment, on a scale that is logarithmic down to a linear stretch at zero."""
    figure = Figure(figsize=(7, 0.95 + 0.32 * len(experiments)), layout="constrained")
    axes = figure.subplots()
    for row, one in enumerate(experiments):
        _row(axes, row, one)
    levels = [level for one in experiments for level in (one.measured, one.bound) if level > 0]
    decade = floor(log10(min([*levels, 0.01])))
    linear = 10.0**decade
    axes.set_xscale("symlog", linthresh=linear, linscale=max(0.6, -decade / 8))
    axes.set_xticks([0, *(10.0**power for power in range(0, decade - 1, decade // 7))])
    axes.set(xlim=(-linear / 5, 1.3 * EDGE), ylim=(max(len(experiments), 1) - 0.5, -0.5))
    axes.set_xlabel("● measured, with its exact interval      | bound")
    rows = range(len(experiments))
    axes.set_yticks(rows, [one.id for one in experiments])
    verdicts = axes.secondary_yaxis("right")
    verdicts.set_yticks(rows, [_verdict(one) for one in experiments])
    for label, one in zip(verdicts.get_yticklabels(), experiments, strict=True):
        label.set_color(COLOURS[one.status])
    for side in (axes, verdicts):
        side.tick_params(axis="y", length=0)
    axes.grid(axis="x", alpha=0.25)
    return figure


def _row(axes: Axes, row: int, one: Experiment) -> None:
    colour = COLOURS[one.status]
    axes.plot(one.interval, [row, row], color=colour, linewidth=3, alpha=0.4, solid_capstyle="butt")
    axes.plot(one.measured, row, "o", color=colour, markersize=5)
    marker, size = ("|", 14) if one.bound <= EDGE else (">", 5)
    axes.plot(min(one.bound, EDGE), row, marker, color="black", markersize=size, markeredgewidth=1.5)


def _verdict(one: Experiment) -> str:
    return f"{one.status}: bound {one.bound:.2g}" if one.status == "vacuous" else one.status

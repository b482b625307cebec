"""Plots are matplotlib Figures, made without pyplot. This module saves them, and loads nothing heavy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from certify.cli.output import replacing
from constants.errors import BadInput

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each format, with the metadata to leave out so that the same figure gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
}


@contextmanager
def plot_file(path: Path | None) -> Iterator[Callable[[Figure], None] | None]:
    """A function that saves a figure as `path`, or None without a path.

    Enter before the work: a bad path fails at once, and the file appears only if the block completes.
    """
    if path is None:
        yield None
        return
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise BadInput(f"cannot plot to {path}: the name must end in .png, .svg or .pdf")
    with replacing(path) as draft:
        yield lambda figure: _save(figure, draft, kind, "certify")


def as_svg(figure: Figure, name: str) -> str:
    """An <svg> element to put in a page. `name` keeps its clip paths apart from those of other figures."""
    text = StringIO()
    _save(figure, text, "svg", name)
    document = text.getvalue()
    return document[document.index("<svg") :]


def _save(figure: Figure, target: Any, kind: str, salt: str) -> None:
    from matplotlib import rc_context

    with rc_context({"svg.hashsalt": salt}):
        figure.savefig(target, format=kind, dpi=150, metadata=FORMATS[kind])

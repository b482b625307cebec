"""The one error that is the user's to fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(ValueError):
    """Input that cannot be used. The message is one line, and names the cause."""


def unknown_name(what: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among `known`, with the nearest one that is."""
    names = {option.lower(): option for option in known}
    nearest = get_close_matches(name.lower()[:100], names, n=1, cutoff=0.5)
    hint = f"did you mean {names[nearest[0]]}? " if nearest else ""
    return BadInput(f"unknown {what} {name[:60]!r}: {hint}Choose from {', '.join(names.values())}")

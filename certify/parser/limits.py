"""How large an input may be, and the error that points into it."""

from constants.errors import BadInput

MAX_LENGTH = 10_000
MAX_NESTING = 50
# Every later pass over a tree recurses, so its height is bounded too. Each term of a flat sum adds one.
MAX_HEIGHT = 100
MAX_MEMBERS = 50
MAX_DIGITS = 2_000
MAX_EXPONENT = 2_000


def excerpt(text: str, position: int = 0) -> str:
    """The text around `position`, quoted, on one line and without control characters."""
    start = max(0, min(position - 30, len(text) - 60))
    shown = "".join(char if char.isprintable() else " " for char in text[start : start + 60])
    return f'"{"…" * (start > 0)}{shown}{"…" * (start + 60 < len(text))}"'


def error_at(text: str, position: int, cause: str) -> BadInput:
    return BadInput(f"at position {position + 1} of {excerpt(text, position)}: {cause}")

"""The count of work done, which limits a search in the same way on every machine."""

from math import inf
from time import monotonic

# The work allowed without a time-out. A unit is about one evaluation of a monomial at the sample points.
EFFORT = 150_000


class Exhausted(Exception):
    """The time or the effort is spent."""


class Tick:
    def __init__(self, timeout: float | None, effort: int | None = None) -> None:
        self.deadline = None if timeout is None else monotonic() + timeout
        self._most = effort if effort is not None else EFFORT if timeout is None else inf
        self._spent = 0

    def __call__(self, work: int = 1) -> int:
        """Count some work, and return the total so far."""
        self._spent += work
        if self._spent > self._most:
            raise Exhausted("no proof or counterexample was found within the limit on effort")
        if self.deadline is not None and monotonic() > self.deadline:
            raise Exhausted("no proof or counterexample was found in time")
        return self._spent

"""The explorer: search in floats, round to short fractions, and prove each point that is returned."""

from certify.explore.points import Omission, Point
from certify.explore.task import LIMITS, Setting
from certify.explore.tradeoff import Frontier, frontier

__all__ = ["LIMITS", "Frontier", "Omission", "Point", "Setting", "frontier"]

"""One module for each result, written for any scheme. `Library` builds them for one reading."""

from certify.lemmas.library import Library

__all__ = ["Library"]

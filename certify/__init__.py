"""A proof companion for *On Agnostic PAC Learning in the Small Error Regime*."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from certify.prover.api import prove

__all__ = ["prove"]

# Loaded on first use, so that `certify --help` imports no solver.
_HOMES = {"prove": "certify.prover.api"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'certify' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

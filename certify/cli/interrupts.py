"""Ctrl-C always stops a command."""

from __future__ import annotations

import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer


@contextmanager
def interruptible() -> Iterator[None]:
    """Python drops a Ctrl-C that lands in a finaliser, and z3's terms have many. Send such a one again."""
    usual = sys.unraisablehook

    def resend(dropped: sys.UnraisableHookArgs) -> None:
        if issubclass(dropped.exc_type, KeyboardInterrupt):
            Timer(0.05, interrupt_main).start()  # late enough to land outside this hook
        else:
            usual(dropped)

    sys.unraisablehook = resend
    try:
        yield
    finally:
        sys.unraisablehook = usual

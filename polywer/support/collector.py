"""Keeps the garbage collector out of work that makes many objects and keeps them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from polywer.support.forking import at_fork

# A token for each pause that disabled the collector, and so must enable it again.
_pauses: set[object] = set()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses the collector, which would keep rescanning new objects that hold no cycles."""
    pause = object()
    # If it is already off, another thread may own that pause, so leave it alone.
    if gc.isenabled():
        _pauses.add(pause)
        gc.disable()
    try:
        yield
    finally:
        if pause in _pauses:
            gc.enable()
            _pauses.discard(pause)


def _end_pauses() -> None:
    """A forked child lacks the threads that would have ended their pauses."""
    if _pauses:
        gc.enable()
        _pauses.clear()


at_fork(after_in_child=_end_pauses)

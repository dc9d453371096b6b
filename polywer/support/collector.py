"""Keeps the garbage collector out of work that makes many objects and keeps them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from polywer.support.forking import at_fork

# A mark for each pause that found the collector running, and so must start it again.
_pauses: set[object] = set()


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would search them again and again, in vain."""
    pause = object()
    # If it is off, another thread may start it at any moment, and this one must not stop it then.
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
    """The threads that would have ended them are not in a forked process."""
    if _pauses:
        gc.enable()
        _pauses.clear()


at_fork(after_in_child=_end_pauses)

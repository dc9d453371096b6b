"""Locks that survive a fork, which copies a held lock but not the thread that holds it."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager


def at_fork(**hooks: Callable[[], object]) -> None:
    if hasattr(os, "register_at_fork"):  # Windows has no fork
        os.register_at_fork(**hooks)


def fork_safe_lock() -> AbstractContextManager[bool]:
    """Returns a re-entrant lock that a fork waits for. It is never freed: make one a module."""
    lock = threading.RLock()
    at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)
    return lock

"""Does one piece of work on a second core, in a copy of this process."""

from __future__ import annotations

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

Value = TypeVar("Value")


@contextmanager
def aside(work: Callable[[], Value], fork: bool) -> Iterator[Callable[[], Value]]:
    """Gives a function that waits for the work's value, or does the work if no copy did.

    A fresh interpreter would spend longer loading the locales than it saved. Forking is safe only
    on Linux, and for a caller that knows its process's threads, as the command line does.
    """
    if not fork or sys.platform != "linux":
        yield work
        return
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def in_the_copy() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        receiver.close()
        # A failure is met again, and reported, when the work is repeated in the original.
        with suppress(Exception):
            sender.send(work())

    def value() -> Value:
        try:
            received: Value = receiver.recv()
        except EOFError:
            return work()
        return received

    copy = context.Process(target=in_the_copy)
    # Where no process can be started, the pipe is found empty.
    with sender, suppress(OSError, AssertionError):
        copy.start()
    try:
        yield value
    finally:
        receiver.close()
        if copy.pid:
            copy.kill()
            copy.join()

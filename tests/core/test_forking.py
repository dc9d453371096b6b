import gc
import os
import threading
import time

import pytest

from polywer.plugin import fork_safe_lock
from polywer.support.collector import collector_paused

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]


def holds_in_a_fork_beside(held, check):
    entered = threading.Event()

    def hold():
        with held:
            entered.set()
            time.sleep(0.1)

    thread = threading.Thread(target=hold)
    thread.start()
    entered.wait()
    if not (child := os.fork()):
        os._exit(not check())
    thread.join()
    return os.waitpid(child, 0)[1] == 0


def test_a_lock_that_another_thread_holds_is_free_in_a_fork():
    lock = fork_safe_lock()
    assert holds_in_a_fork_beside(lock, lambda: lock.acquire(blocking=False))


def test_the_collector_runs_in_a_fork_though_another_thread_paused_it():
    assert holds_in_a_fork_beside(collector_paused(), gc.isenabled)

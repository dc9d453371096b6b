import gc

import pytest

from polywer.support.collector import collector_paused


def test_the_collector_runs_again_after_a_failure_and_only_at_the_outermost_end():
    with pytest.raises(ZeroDivisionError), collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()


def test_a_pause_that_ends_as_another_begins_leaves_the_collector_running(monkeypatch):
    other = collector_paused()
    other.__enter__()

    def asked_just_before_the_other_ends():
        monkeypatch.undo()
        other.__exit__(None, None, None)
        return False

    monkeypatch.setattr(gc, "isenabled", asked_just_before_the_other_ends)
    with collector_paused():
        pass
    assert gc.isenabled()

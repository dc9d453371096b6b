import gc

import pytest

from polywer.collector import collector_paused


def test_the_collector_runs_again_after_a_failure_and_only_at_the_outermost_end():
    with pytest.raises(ZeroDivisionError), collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()

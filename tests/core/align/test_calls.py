import _thread
import random
import signal
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest

from polywer.align import Costs, Split, align, count
from tests.core.align.texts import counts, random_pair


def test_counts_are_arrays_with_an_entry_a_pair():
    assert count(["a b c", "", "fries"], ["a x", "", "no fry"], Split.WORDS) == {
        "hits": array("q", [1, 0, 0]),
        "substitutions": array("q", [1, 0, 1]),
        "deletions": array("q", [1, 0, 0]),
        "insertions": array("q", [0, 0, 1]),
    }
    assert counts([], []) == []


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((["a"], [], Split.WORDS), ValueError, "1 references but 0 hypotheses"),
        ((["a"], [None], Split.WORDS), TypeError, "not NoneType"),
        (([["a"]], [["a"]], Split.WORDS), TypeError, "not list"),
        (([["a"]], [[b"a"]]), TypeError, "not bytes"),
        ((["a"], ["a"]), TypeError, "give a Split"),
        (("ab", "ab", Split.WORDS), TypeError, "lists of texts"),
        ((["a"], ["a"], 3), ValueError, "Split"),
        ((["a"], ["a"], Split.WORDS, 2), ValueError, "Costs"),
    ],
)
def test_wrong_arguments_are_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        count(*arguments)


def test_threads_get_the_same_counts():
    rng = random.Random(1)
    batches = [
        list(zip(*(random_pair(rng, rng.randint(0, 400)) for _ in range(30)), strict=True))
        for _ in range(8)
    ]
    expected = [count(*batch, Split.CHARACTERS) for batch in batches]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda batch: count(*batch, Split.CHARACTERS), batches * 20))
    assert found == expected * 20


@pytest.fixture
def interruptible():
    """A script's background job starts with SIGINT ignored, and Python leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("costs", Costs)
def test_ctrl_c_stops_a_long_alignment_and_the_next_is_right(costs, interruptible):
    # This would take many minutes, and the timer's thread only runs if the GIL is free.
    reference, hypothesis = "abcdefg" * 1_000_000, "gfedcb" * 1_000_000
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        count([reference], [hypothesis], Split.CHARACTERS, costs)
    assert align("xabcdefgx", "yabdefgy", Split.CHARACTERS) == "SCCDCCCCS"

import random

import pytest

from polywer.align import align_timed
from tests.core.align.oracle import best_path, price


def timed_tokens(rng, length, disorder):
    starts = sorted(rng.choices(range(length + 1), k=length))
    starts = [start + rng.randint(0, disorder) for start in starts]
    return rng.choices("abc", k=length), [(start, start + rng.randint(0, 4)) for start in starts]


def check_against_oracle(reference, reference_times, hypothesis, hypothesis_times):
    def overlap(row, column):
        one, other = reference_times[row], hypothesis_times[column]
        return one[0] < other[1] and other[0] < one[1]

    path = align_timed(reference, hypothesis, reference_times, hypothesis_times)
    assert price(path) == price(best_path(reference, hypothesis, may_pair=overlap))
    row = column = 0
    for step in path:
        if step in "CS":
            assert overlap(row, column)
            assert (reference[row] == hypothesis[column]) == (step == "C")
        row, column = row + (step != "I"), column + (step != "D")
    assert (row, column) == (len(reference), len(hypothesis))


def test_the_path_is_the_best_that_pairs_only_overlapping_tokens():
    rng = random.Random(1)
    for _ in range(1000):
        sides = [timed_tokens(rng, rng.randint(0, 16), rng.choice([0, 0, 2, 20])) for _ in "rh"]
        check_against_oracle(*sides[0], *sides[1])


def test_a_long_stretch_with_no_reference_is_inserted():
    rng = random.Random(2)
    reference, times = timed_tokens(rng, 40, 0)
    times[20:] = [(start + 15_000, end + 15_000) for start, end in times[20:]]
    check_against_oracle(reference, times, *timed_tokens(rng, 15_030, 0))


def test_tokens_that_only_touch_do_not_overlap():
    assert align_timed(["a"], ["a"], [(0, 1)], [(1, 2)]) == "DI"
    assert align_timed(["a"], ["a"], [(0, 1)], [(0.5, 0.5)]) == "C"


def test_errors_equal_meetevals():
    peer = pytest.importorskip("meeteval.wer.matching.cy_levenshtein")
    rng = random.Random(3)
    for _ in range(100):
        (reference, said), (hypothesis, heard) = (timed_tokens(rng, 300, 0) for _ in "rh")
        arguments = reference, hypothesis, said, heard
        expected = peer.time_constrained_levenshtein_distance(*arguments)
        assert price(align_timed(*arguments))[0] == expected


@pytest.mark.parametrize(
    ("times", "message"), [([], "1 tokens but 0 times"), ([(0, float("nan"))], "not a number")]
)
def test_missing_times_are_refused(times, message):
    with pytest.raises(ValueError, match=message):
        align_timed(["a"], ["a"], [(0, 1)], times)

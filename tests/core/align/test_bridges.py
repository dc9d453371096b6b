import itertools
import random

import pytest

from polywer.align import Split, choose_bridges
from tests.core.align.oracle import best_path, price


def cost_of(reference, hypothesis, crossed):
    """(errors, -hits, bridges), or None if no path crosses these bridges in this order."""
    steps, row, column = "", 0, 0
    for top, bottom, left, right in crossed:
        if top < row or left < column:
            return None
        steps += best_path(reference[row:top], hypothesis[column:left]) + "C" * (bottom - top)
        row, column = bottom, right
    return (*price(steps + best_path(reference[row:], hypothesis[column:])), len(crossed))


def test_the_choice_is_the_best_of_all_subsets():
    rng = random.Random(1)
    for _ in range(600):
        reference, hypothesis = (rng.choices("abc", k=rng.randint(0, 7)) for _ in range(2))
        bridges = []
        for _ in range(rng.randint(0, 6)):
            top, left = rng.randint(0, len(reference)), rng.randint(0, len(hypothesis))
            bottom = min(top + rng.randint(0, 3), len(reference))
            right = min(left + rng.randint(0, 3), len(hypothesis))
            if (top, left) != (bottom, right):
                bridges.append((top, bottom, left, right))
        costs = [
            cost_of(reference, hypothesis, subset)
            for size in range(len(bridges) + 1)
            for subset in itertools.combinations(sorted(bridges), size)
        ]
        chosen = [bridges[index] for index in choose_bridges(reference, hypothesis, bridges)]
        assert cost_of(reference, hypothesis, chosen) == min(filter(None, costs))


def test_indices_count_the_tokens_of_the_split():
    bridges = [(3, 4, 2, 3), (0, 2, 0, 1)]
    assert choose_bridges("he is a doctor", "he's a dr", bridges, Split.WORDS) == [1, 0]


def test_a_bridge_that_gains_nothing_is_not_crossed():
    assert choose_bridges(["a", "b"], ["a", "b"], [(0, 2, 0, 2)]) == []


@pytest.mark.parametrize("bridge", [(1, 1, 1, 1), (0, 3, 0, 1), (0, 1, -1, 1), (1, 0, 0, 1)])
def test_an_empty_or_stray_bridge_is_refused(bridge):
    with pytest.raises(ValueError, match="bridge 0"):
        choose_bridges(["a", "b"], ["a", "b"], [bridge])


def test_the_band_around_the_diagonal_loses_nothing():
    """Many copies of a lopsided bridge widen the band to the whole table, and offer nothing new."""
    rng = random.Random(4)
    for _ in range(300):
        reference = rng.choices("abc", k=rng.randint(35, 60))
        hypothesis = [token for token in reference if rng.random() < 0.93]
        bridges = [(0, 0, 0, 1)]
        for _ in range(rng.randint(1, 5)):
            top = rng.randrange(len(reference) - 8)
            left = min(max(top + rng.randint(-6, 6), 0), len(hypothesis) - 8)
            bridges.append((top, top + rng.randint(1, 8), left, left + rng.randint(0, 8)))
        costs = [
            cost_of(
                reference,
                hypothesis,
                [given[at] for at in choose_bridges(reference, hypothesis, given)],
            )
            for given in (bridges, bridges + bridges[:1] * 120)
        ]
        assert costs[0] == costs[1]

import itertools
import random

import pytest

from polywer.align import Costs, choose_alternatives
from tests.core.align.oracle import best_path, price


def random_case(rng, most_slots):
    slots = [
        [rng.choices("abcd", k=rng.randint(0, 2)) for _ in range(rng.randint(2, 3))]
        if rng.random() < 0.4
        else [rng.choices("abcd", k=1)]
        for _ in range(rng.randint(1, most_slots))
    ]
    return slots, rng.choices("abcd", k=rng.randint(0, most_slots + 2))


def taken(slots, choices):
    return [token for slot, choice in zip(slots, choices, strict=True) for token in slot[choice]]


def test_the_choice_is_the_best_of_all_combinations():
    rng, costs = random.Random(1), Costs.UNIT
    for _ in range(300):
        slots, hypothesis = random_case(rng, 6)
        best = min(
            price(best_path(taken(slots, choices), hypothesis, costs), costs)
            for choices in itertools.product(*(range(len(slot)) for slot in slots))
        )
        chosen = taken(slots, choose_alternatives(slots, hypothesis))
        assert price(best_path(chosen, hypothesis, costs), costs) == best


def test_the_first_of_equal_alternatives_is_taken():
    assert choose_alternatives([[["a"], ["b"]], [["c"], ["d"], ["d"]]], ["x", "d"]) == [0, 1]


def test_a_long_reference_finds_what_was_said():
    rng = random.Random(2)
    slots = [[[f"a{n}"], [f"b{n}", "c"], []][: rng.choice([1, 1, 1, 3])] for n in range(3000)]
    said = [rng.randrange(len(slot)) for slot in slots]
    assert choose_alternatives(slots, taken(slots, said)) == said


def test_a_slot_needs_an_alternative():
    assert choose_alternatives([], ["a"]) == []
    with pytest.raises(ValueError, match="slot 1 has no alternatives"):
        choose_alternatives([[["a"]], []], ["a"])

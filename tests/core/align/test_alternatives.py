import itertools
import random

import pytest

from polywer.align import Costs, choose_alternatives
from tests.core.align.oracle import best_path, price
from tests.core.align.sclite import needs_sclite, sclite_counts
from tests.core.align.texts import counts


def random_case(rng, most_slots, shortest):
    slots = [
        [rng.choices("abcd", k=rng.randint(shortest, 2)) for _ in range(rng.randint(2, 3))]
        if rng.random() < 0.4
        else [rng.choices("abcd", k=1)]
        for _ in range(rng.randint(1, most_slots))
    ]
    return slots, rng.choices("abcd", k=rng.randint(0, most_slots + 2))


def taken(slots, choices):
    return [token for slot, choice in zip(slots, choices, strict=True) for token in slot[choice]]


def chosen(slots, hypothesis, costs):
    return taken(slots, choose_alternatives(slots, hypothesis, costs))


def trn(slots):
    written = [" / ".join(" ".join(tokens) or "@" for tokens in slot) for slot in slots]
    return " ".join(f"{{ {text} }}" if "/" in text else text for text in written)


@pytest.mark.parametrize("costs", Costs)
def test_the_choice_is_the_best_of_all_combinations(costs):
    rng = random.Random(1)
    for _ in range(300):
        slots, hypothesis = random_case(rng, 6, 0)
        best = min(
            price(best_path(taken(slots, choices), hypothesis, costs), costs)
            for choices in itertools.product(*(range(len(slot)) for slot in slots))
        )
        assert price(best_path(chosen(slots, hypothesis, costs), hypothesis, costs), costs) == best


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


def ours_and_sclites(shortest, folder):
    rng = random.Random(3)
    cases = [random_case(rng, 14, shortest) for _ in range(2000)]
    heard = [hypothesis for _, hypothesis in cases]
    ours = counts([chosen(*case, Costs.SCLITE) for case in cases], heard, None, Costs.SCLITE)
    return ours, sclite_counts([trn(slots) for slots, _ in cases], map(" ".join, heard), folder)


@needs_sclite
def test_the_chosen_reference_gives_sclites_counts(tmp_path):
    ours, sclites = ours_and_sclites(1, tmp_path)
    assert ours == sclites


@needs_sclite
def test_with_empty_alternatives_the_length_and_cost_are_sclites(tmp_path):
    """The counts can differ: an `@` left in sclite's table can tip a tie between two paths."""

    def length_and_cost(hits, substitutions, deletions, insertions):
        return hits + substitutions + deletions, 4 * substitutions + 3 * (deletions + insertions)

    for ours, sclites in zip(*ours_and_sclites(0, tmp_path), strict=True):
        assert length_and_cost(*ours) == length_and_cost(*sclites)

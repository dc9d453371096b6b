import random

import pytest

from polywer.align import Costs, Split, align, align_timed
from tests.core.align.oracle import best_path, tally
from tests.core.align.sclite import needs_sclite, sclite_counts
from tests.core.align.texts import LETTERS, counts, misheard, pair_with_decoys, random_pair


def assert_path(reference, hypothesis, path, costs=Costs.UNIT):
    assert align(reference, hypothesis, Split.CHARACTERS, costs) == path
    assert counts([reference], [hypothesis], Split.CHARACTERS, costs) == [tally(path)]


def whole_table_path(reference, hypothesis):
    """With all tokens at one time, align_timed fills every cell and uses no bit vectors."""
    times = [[(0, 1)] * len(text) for text in (reference, hypothesis)]
    return align_timed(list(reference), list(hypothesis), *times)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "path"),
    [
        ("", "", ""),
        ("ab", "", "DD"),
        ("", "ab", "II"),
        ("ab", "bc", "DCI"),  # two substitutions are as few edits, but have no hit
        ("aa", "a", "DC"),
        ("a", "bc", "IS"),
        ("ab", "ba", "DCI"),
    ],
)
def test_ties_go_to_hits_and_then_to_late_pairs(reference, hypothesis, path):
    assert_path(reference, hypothesis, path)


def test_sclite_costs_may_spend_an_edit_more():
    assert_path("abcxy", "xydef", "SSSSS")
    assert_path("abcxy", "xydef", "DDDCCIII", Costs.SCLITE)


@pytest.mark.parametrize("costs", Costs)
def test_short_pairs_match_the_oracle(costs):
    rng = random.Random(1)
    for _ in range(1200):
        pair = random_pair(rng, rng.randint(0, 20))
        assert_path(*pair, best_path(*pair, costs), costs)


@pytest.mark.parametrize("costs", Costs)
@pytest.mark.parametrize("length", [63, 64, 65, 128, 129, 193, 256, 257])
def test_pairs_around_block_and_strip_lengths_match_the_oracle(length, costs):
    rng = random.Random(length)
    for _ in range(400 // length + 1):
        pair = random_pair(rng, length)
        assert_path(*pair, best_path(*pair, costs), costs)


def test_a_table_too_big_to_keep_is_traced_as_the_oracle_does():
    rng = random.Random(2)
    pair = "".join(rng.choices("abcdefgh", k=35)), "".join(rng.choices("abcd", k=16_000))
    assert whole_table_path(*pair) == best_path(*pair)


@pytest.mark.parametrize("length", [64, 65, 128, 129, 192, 256, 257, 512, 513, 1023, 1024, 3000])
def test_skipping_cells_never_changes_the_path(length):
    rng = random.Random(length)
    for _ in range(20_000 // length):
        reference, hypothesis = random_pair(rng, length)
        assert_path(reference, hypothesis, whole_table_path(reference, hypothesis))
        assert_path(hypothesis, reference, whole_table_path(hypothesis, reference))


def test_sampling_the_band_never_changes_the_path():
    rng = random.Random(6)
    for _ in range(60):
        pair = pair_with_decoys(rng, rng.randint(3, 10))
        rng.shuffle(pair)
        assert_path(*pair, whole_table_path(*pair))


@pytest.mark.parametrize("marks", range(340, 440, 10))
def test_a_path_far_from_the_beam_is_found_once_it_is_the_best(marks):
    """Each mark costs the beam two edits. A shift by one period lines them all up for 700."""
    rng = random.Random(7)
    period = rng.choices(LETTERS, k=350)
    reference, hypothesis = period * 12, period * 12
    for index in rng.sample(range(350, 3850), marks):
        reference[index] = hypothesis[index + 350] = "#"
    pair = "".join(reference), "".join(hypothesis)
    assert_path(*pair, whole_table_path(*pair))


@pytest.mark.parametrize("length", [1024, 1280])
def test_a_hypothesis_may_end_anywhere_in_a_strip(length):
    rng = random.Random(length)
    reference = "".join(rng.choices(LETTERS, k=length))
    for end in range(length - 600, length, 13):
        hypothesis = reference[:end] + "#" * 20
        assert_path(reference, hypothesis, whole_table_path(reference, hypothesis))


def test_a_pair_with_too_many_strips_to_save_is_the_sum_of_its_passages():
    """Long runs of hits pin the path between the passages, so each can be checked alone."""
    rng = random.Random(3)
    reference, hypothesis, path = [], [], []
    for _ in range(1000):
        said = rng.choices(LETTERS[:26], k=100)
        heard = misheard(rng, said, LETTERS[:26], 0.4)
        pin = rng.choices(LETTERS[26:], k=60)
        reference += said + pin
        hypothesis += heard + pin
        path.append(whole_table_path(said, heard) + "C" * len(pin))
    assert_path("".join(reference), "".join(hypothesis), "".join(path))


def test_a_looping_hypothesis_is_aligned_exactly():
    reference = "".join(random.Random(4).choices("thank you all for joining ", k=3000))
    hypothesis = "thank you " * 700
    assert_path(reference, hypothesis, whole_table_path(reference, hypothesis))


@needs_sclite
def test_sclite_costs_give_sclites_counts(tmp_path):
    rng = random.Random(5)
    lengths = [*rng.choices(range(1, 25), k=1500), *rng.choices(range(100, 700), k=20)]
    pairs = [random_pair(rng, length) for length in lengths]
    sides = [[" ".join(f"w{ord(c)}" for c in pair[side]) for pair in pairs] for side in (0, 1)]
    assert counts(*sides, Split.WORDS, Costs.SCLITE) == sclite_counts(*sides, tmp_path)

"""Dropped speech and suspect references."""

import random

import pytest

import polywer

WORDS = [f"w{chr(97 + at % 26)}{chr(97 + at // 26)}x" for at in range(100)]


def dropped(result):
    return polywer.list_errors(result).systems[0].dropped


@pytest.mark.parametrize(("count", "reasons"), [(9, []), (10, ["10 words dropped"])])
def test_only_a_long_run_of_deletions_is_flagged(count, reasons):
    result = polywer.score(" ".join(WORDS), " ".join(WORDS[:20] + WORDS[20 + count :]), locale="en")
    assert [each.reason for each in dropped(result)] == reasons


def test_scattered_deletions_are_not_dropped_speech():
    assert dropped(polywer.score(" ".join(WORDS), " ".join(WORDS[::2]), locale="en")) == []


@pytest.mark.parametrize(("metric", "unit"), [("wer", "words"), ("cer", "characters")])
def test_chance_hits_do_not_break_a_gap_up(metric, unit):
    draw = random.Random(4)
    words = draw.choices(WORDS + ["the", "and", "you"] * 10, k=1000)
    heard = [*words[:100], "the", "and", *words[776:]]
    result = polywer.score(" ".join(words), " ".join(heard), profile="none", metrics=metric)
    (drop,) = dropped(result)
    count, rest = drop.reason.split(" ", 1)
    assert rest == f"{unit} dropped"
    assert int(count.replace(",", "")) > 0.97 * result.primary.deletions


def test_an_empty_hypothesis_is_flagged():
    result = polywer.score(["Yes.", "Um.", ""], ["", "", ""], locale="en")
    assert [(each.reason, each.position) for each in dropped(result)] == [
        ("nothing was recognized", 0)
    ]


@pytest.mark.parametrize("timed", ["reference", "hypothesis"])
def test_a_gap_is_timed_by_either_side(timed):
    said = [polywer.Segment(word, start=at, end=at + 1) for at, word in enumerate(WORDS)]
    sides = {"reference": said, "hypothesis": said[:30] + said[75:]}
    texts = ("\n".join(each.text for each in side) for side in sides.values())
    pair = polywer.Pair(*texts, **{f"{timed}_segments": sides[timed]})
    listing = polywer.list_errors(polywer.Scorer("en").score_pairs([pair]))
    assert "0:30.0 to 1:15.0  45 words dropped" in listing.to_text(view="summary")


def listing_of(*heard):
    said = ["Good day.", "Take Paracetemol now, twice a day."]
    scorer = polywer.Scorer("en")
    results = [
        scorer.score(said, ["Good day.", text], system=f"s{at}") for at, text in enumerate(heard)
    ]
    return polywer.list_errors(results)


RIGHT, AGREED = "take paracetemol now twice a day", "take paracetamol now twice a day"


@pytest.mark.parametrize(
    ("heard", "errors"),
    [
        ([AGREED, AGREED], [0, 0]),
        ([AGREED, AGREED, RIGHT], [0, 0, 0]),
        ([AGREED, AGREED, AGREED.replace("paracetamol", "parasite")], [0, 0, 0]),
        ([AGREED, AGREED.upper(), AGREED.replace("now", "then")], [1, 1, 1]),
        ([RIGHT, AGREED, AGREED, AGREED], [0, 1, 1, 1]),
    ],
)
def test_a_reference_is_suspect_where_nearly_all_of_three_or_more_agree(heard, errors):
    listing = listing_of(*heard)
    assert [system.suspect_errors for system in listing.systems] == errors
    found = [(each.reference.text, each.hypothesis.text) for each in listing.suspects]
    assert found == ([("Paracetemol", "paracetamol")] if any(errors) else [])


def test_the_listing_says_how_much_of_each_rate_is_suspect():
    text = listing_of(AGREED, AGREED, AGREED.replace("twice", "once")).to_text(view="summary")
    assert "Take [-Paracetemol-]{+paracetamol+} now" in text
    assert text.split("\n")[-1].split() == ["1", "12.50", "50%", "s2", "(en)"]


def test_systems_of_one_name_each_count_in_a_suspect_reference():
    result = polywer.Scorer("en").score("take paracetemol", "take paracetamol", system="same")
    listing = polywer.list_errors([result] * 3)
    assert list(listing.suspects[0].errors.values()) == [1, 1, 1]
    assert [system.suspect_errors for system in listing.systems] == [1, 1, 1]

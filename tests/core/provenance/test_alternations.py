import random
from itertools import product

import pytest

import polywer
from polywer import Pair, Scorer, Segment


def scored(reference, hypothesis, locale="en", profile="standard"):
    pair = Pair(reference, hypothesis, id="u1", alternations=True)
    return Scorer(locale, profile, ["wer", "cer"][locale != "en" :]).score_pairs([pair])


@pytest.mark.parametrize(
    ("reference", "hypothesis", "as_scored", "errors"),
    [
        ("The { cat / Big Dog / @ } ran.", "the big dog ran", "the big dog ran", 0),
        ("The { cat / big dog / @ } ran.", "the ran", "the ran", 0),
        ("{a/b} c", "x c", "a c", 1),
        ("{ a { b / c } / d } e", "a c e", "a c e", 0),
        ("{ $5 / $6 } and/or", "six dollars and/or", None, 0),
        ("{ he was / he has } gone", "he's gone", "he has gone", 0),
        ("{ 5 / 6 } (really) fine", "six fine", "six really fine", 1),
    ],
)
def test_alternations_are_chosen_on_normalized_text(reference, hypothesis, as_scored, errors):
    result = scored(reference, hypothesis)
    assert result["wer"].errors == errors
    if as_scored:
        assert result.utterances[0].reference == as_scored
        assert (result["wer"].length, result["cer"].length) == (
            as_scored.count(" ") + 1,
            len(as_scored),
        )


def test_they_are_chosen_by_character_where_that_is_the_main_unit():
    result = scored("我{ 的 / 得 / @ }书", "我得书", "zh")
    assert (result["cer"].errors, result["cer"].length) == (0, 3)


def test_the_choice_is_as_good_as_any():
    chance, scorer = random.Random(1), Scorer("und", "basic", "wer")

    def words(most):
        return " ".join(chance.choices("abcD", k=chance.randint(0, most)))

    for _ in range(150):
        slots = [[words(2) for _ in range(chance.randint(1, 3))] for _ in range(4)]
        reference = " ".join(f"{{ {' / '.join(each or '@' for each in slot)} }}" for slot in slots)
        hypothesis, ways = words(6), [" ".join(way) for way in product(*slots)]
        every = scorer.score(ways, [hypothesis] * len(ways)).utterances
        score = scorer.score_pairs([Pair(reference, hypothesis, alternations=True)])["wer"]
        assert (score.errors, -score.hits) == min((u["wer"].errors, -u["wer"].hits) for u in every)


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted", "whisper", "sclite", "none"])
def test_they_hold_in_trn_under_every_profile_but_none_and_in_no_other_format(profile, write):
    if profile == "whisper":
        pytest.importorskip("whisper_normalization")

    def errors(reference, hypothesis):
        report = polywer.score_files(reference, hypothesis, locale="en", profile=profile)
        return report[0]["wer"].errors

    trn = errors(write("r.trn", "the { cat / dog } ran (s_1)"), write("h.trn", "the dog ran (s_1)"))
    assert trn == (4 if profile == "none" else 0)
    assert errors(write("r.txt", "the { cat / dog } ran"), write("h.txt", "the dog ran")) > 0


def test_tokens_and_explanations_point_into_the_marked_up_text():
    reference = "It { cost / Costs } { @ / just } $5."
    utterance = scored(reference, "it costs five dollars").utterances[0]
    tokens = [step.reference for step in utterance.alignment()]
    assert [reference[token.start : token.end] for token in tokens] == ["It", "Costs", "$5", "$5"]
    assert [each.reference.text for each in utterance.forgiven()] == ["It", "Costs", "$5", "."]
    explained = utterance.explain().reference
    assert explained.steps[0] == ("alternations", "It Costs $5.", True)
    assert explained.readings[0].span == (reference.index("$"), reference.index("."), "$5")


def test_a_hypothesis_gets_only_its_first_alternative():
    segment = Segment("it { was / is }", alternations=True)
    result = Scorer("en").score_pairs([Pair("it is", segment.text, hypothesis_segments=[segment])])
    assert result.utterances[0].hypothesis == "it was"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("a { b / c", "a { has no }"),
        ("a } b {", "a } has no {"),
        ("{" * 30 + "}" * 30, "nested"),
        ("{ " + "{ a / b } " * 30 + "/ c }", "ways through"),
    ],
)
def test_broken_markup_is_an_error_that_names_the_pair(reference, message):
    with pytest.raises(polywer.InputError, match=f"^u1: .*{message}"):
        scored(reference, "a")

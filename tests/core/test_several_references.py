import pickle
import random

import pytest

import polywer
from polywer import Pair, Scorer


def errors(references, hypothesis, locale="en", profile="standard"):
    return Scorer(locale, profile).score([references], [hypothesis]).primary.errors


@pytest.mark.parametrize(
    ("references", "hypothesis", "expected"),
    [
        (["the cat sat on a mat", "a cat sat on the rug"], "a cat sat on a rug", 0),
        (["the big automobile", "the enormous car"], "the big car", 0),
        (["we go", "well we go", "we go now"], "well we go now", 0),
        (["so we go", "we go"], "we go", 0),
        (["it is a b c", "it is x"], "it is y", 1),
        (["we go", "we go to the park"], "we go to the", 1),
        (["we need hospital care", "we need healthcare"], "we need hospital", 1),
        (["we need hospital care", "we need healthcare"], "we need healthcare care", 1),
        (["i paid ten", "I paid $25."], "i paid twenty five dollars", 0),
        (["we go home", "", "  "], "", 3),
        (["yes", "yeah"], "yeah", 0),
    ],
)
def test_the_hypothesis_may_follow_another_reference_at_each_place(
    references, hypothesis, expected
):
    assert errors(references, hypothesis) == expected


@pytest.mark.parametrize(
    ("locale", "profile", "words", "gap"),
    [
        ("en", "none", ["a", "b", "ab", "cat", "dog", "dogs"], " "),
        (
            "en",
            "standard",
            ["5", "five", "it's", "it is", "um", "cat", "health care", "healthcare"],
            " ",
        ),
        ("zh", "basic", [*"天地玄黄", "宇宙", "，"], ""),
        ("ko", "basic", [*"가나다라", " ", " "], ""),
    ],
)
def test_no_single_reference_gives_fewer_errors_and_n_is_the_firsts(locale, profile, words, gap):
    draw, scorer = random.Random(0), Scorer(locale, profile)

    def varied(base):
        changed = (
            draw.choices(words, k=draw.randrange(3)) if draw.random() < 0.3 else [each]
            for each in base
        )
        return gap.join(
            [word for some in changed for word in some] + [" ", words[0]] + draw.choices(words, k=1)
        )

    for _ in range(150):
        base = draw.choices(words, k=draw.randrange(9))
        hypothesis, *references = (varied(base) for _ in range(draw.randrange(3, 6)))
        alone = [scorer.score(each, hypothesis).primary for each in references]
        utterance = scorer.score([references], [hypothesis]).utterances[0]
        together = utterance.primary
        assert together.errors <= min(each.errors for each in alone), (references, hypothesis)
        assert together.length == alone[0].length
        path = utterance.alignment()
        assert sum(step.operation != "C" for step in path) == together.errors
        starts = [step.hypothesis.start for step in path if step.hypothesis]
        assert starts == sorted(starts)
        # A word that no reference has is never forgiven.
        assert scorer.score([references], [f"{hypothesis} 龍"]).primary.errors


def test_what_a_further_reference_forgave_is_shown_in_the_original_words():
    result = polywer.score([["The lorry is red.", "The truck is red."]], ["the Truck is bed"], "en")
    for each in (result, pickle.loads(pickle.dumps(result))):
        utterance = each.utterances[0]
        assert utterance.hypothesis == "the lorry is bed"
        [forgiven] = [one for one in utterance.forgiven() if one.step == "references"]
        assert (forgiven.reference.text, forgiven.hypothesis.text) == ("lorry", "Truck")


def test_every_interface_takes_a_list_for_an_item():
    references, heard = (
        [["we go home now", "we went home now"], "it is late"],
        ["we went home now", "it is"],
    )
    assert (
        polywer.wer(references, heard, profile="none")
        == polywer.wer(iter(references), heard, "en")
        == 1 / 7
    )
    assert polywer.compare(references, {"one": heard}, locale="en").column()["one"].rate == 1 / 7
    pair = Pair("we go", "we went", other_references=["we went"])
    assert Scorer("en").score_pairs([pair]).primary.errors == 0


def test_scores_on_other_sets_of_references_cannot_be_ranked():
    one, two = (polywer.score([each], ["a b"], "en") for each in ("a c", ["a c", "a b"]))
    with pytest.raises(polywer.RecipeError, match="different references"):
        polywer.rank([one, two])


@pytest.mark.parametrize(
    ("words", "hypothesis"),
    [(["the", "cat", "sat"], "The cat sits"), (["今天", "很好"], "今天很好")],
)
def test_a_tokenized_reference_is_not_taken_for_several(words, hypothesis):
    with pytest.raises(polywer.InputError, match="Join the words"):
        polywer.wer([words], [hypothesis], "en")


def test_the_report_names_the_step_that_followed_a_reference():
    result = polywer.score([["We go now.", "we went today"]], ["we went to day"], "en")
    steps = {each.hypothesis.text: each.step for each in result.utterances[0].forgiven()}
    assert steps["went"] == steps["to day"] == "references"
    assert "a further reference has these words" in result.to_html()

import io
import json
import random

import pytest

import polywer
from polywer import Scorer
from polywer.explanation.ranking import ranking
from tests.shared_data import earnings, needs_data

REFERENCES = ["It costs $25.", "Um, the colour is Red.", "We saw 3 dogs", "the colour fits"]
SPOKEN = ["it costs twenty five dollars", "the color is red", "we saw three dogs", "the color fit"]
WRITTEN = ["It costs $25.", "Um, the colour is Bed.", "We saw 3 frogs", "the colour fits"]


def forgiven(reference, hypothesis, locale="en", **options):
    utterance = Scorer(locale, options=options).score(reference, hypothesis).utterances[0]
    return [(step, left.text, right.text) for step, left, right in utterance.forgiven()]


def test_a_text_shows_each_steps_effect_and_its_readings():
    explained = polywer.explain("In 2024 Paris!", locale="en")
    assert [(step.step, step.text) for step in explained.steps if step.changed] == [
        ("numbers", "In twenty twenty four Paris!"),
        ("case", "in twenty twenty four paris!"),
        ("punctuation", "in twenty twenty four paris"),
    ]
    (offer,) = explained.readings
    assert (offer.span, offer.default, offer.taken) == ((3, 7, "2024"), "twenty twenty four", None)
    assert "two thousand twenty four" in offer.others


def test_a_pair_shows_the_reading_that_was_taken_on_either_side():
    explained = polywer.explain("he has 2024", "he's two thousand twenty four", "en")
    taken = [
        [(offer.span.text, offer.taken) for offer in side.readings if offer.taken]
        for side in (explained.reference, explained.hypothesis)
    ]
    assert ("2024", "two thousand twenty four") in taken[0]
    assert ("he's", "he has") in taken[1]
    assert explained.hypothesis.scored == "he has twenty twenty four"
    assert "taken    two thousand twenty four" in repr(explained)
    assert json.loads(json.dumps(explained.to_dict()))["scores"]["wer"]["errors"] == 0


def test_a_huge_number_is_explained_in_part():
    explained = polywer.explain("1" * 3000 + " and 1,234,567,891.125 km", locale="en")
    assert all(len(offer.others) <= 12 for offer in explained.readings)
    assert any(offer.more for offer in explained.readings)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("$25", "Twenty-five dollars", [("numbers", "$25", "Twenty-five dollars")]),
        ("COLOUR", "color", [("spelling", "COLOUR", "color")]),
        (
            "So, um yes",
            "so yes",
            [("case", "So", "so"), ("punctuation", ",", ""), ("fillers", "um", "")],
        ),
        ("wait… no", "wait no", [("punctuation", "…", "")]),
        ("yes no", "yes, no", [("punctuation", "", ",")]),
        ("health care", "healthcare", [("compounds", "health care", "healthcare")]),
        ("Yes, $5 dog.", "Yes, $5 cat.", []),
        ("$25", "twenty six dollars", []),
        ("a  b", "a b", []),
    ],
)
def test_what_was_forgiven_and_by_which_step(reference, hypothesis, expected):
    assert forgiven(reference, hypothesis) == expected


def test_characters_that_one_step_forgave_are_one_difference():
    assert forgiven("用ABC的", "用abc的", "zh") == [("case", "ABC", "abc")]


def test_text_that_was_optional_is_forgiven_where_it_was_left_out():
    found = forgiven("see (the note) here", "see here", **{"brackets.mode": "optional"})
    assert ("brackets", "(the note)", "") in found


@pytest.mark.parametrize(
    ("locale", "profile"), [("en", "standard"), ("ko", "standard"), ("en", "sclite")]
)
def test_forgiven_spans_are_real_and_differ(locale, profile):
    chance = random.Random(2)
    words = [
        "$5",
        "five",
        "dollars",
        "Um,",
        "he's",
        "he",
        "is",
        "(a)",
        "A",
        "a",
        "-",
        "3개",
        "세 개",
        "…",
        "",
    ]
    texts = [
        [" ".join(chance.choices(words, k=chance.randint(0, 7))) for _ in range(200)] for _ in "rh"
    ]
    found = 0
    for utterance in Scorer(locale, profile).score(*texts).utterances:
        pair = utterance.pair
        for _, left, right in utterance.forgiven():
            found += 1
            assert pair.reference[left.start : left.end] == left.text != right.text
            assert pair.hypothesis[right.start : right.end] == right.text
        assert utterance.explain().hypothesis.scored == utterance.hypothesis
    assert found


def test_the_ladder_runs_from_the_raw_text_to_the_score():
    scorer = Scorer("en")
    result = scorer.score(REFERENCES[:2], SPOKEN[:2]) + scorer.score(REFERENCES[2:], SPOKEN[2:])
    rungs = result.ladder()
    assert [rung.step for rung in rungs] == [
        None,
        *(s["name"] for s in result["wer"].recipe["steps"]),
    ]
    assert rungs[0].rate == polywer.wer(REFERENCES, SPOKEN, profile="none")
    assert rungs[-1][1:] == (result["wer"].rate, 1, 16)
    at = [rung.step for rung in rungs].index("spelling")
    assert rungs[at - 1].errors - rungs[at].errors == 2
    assert result.ladder("cer")[0].rate == polywer.cer(REFERENCES, SPOKEN, profile="none")


def test_a_corpus_lists_the_most_frequent_differences_with_examples():
    (system,) = polywer.explain(REFERENCES, SPOKEN, "en").systems
    spelling = next(each for each in system.forgiven if each.step == "spelling")
    (frequent,) = spelling.frequent
    assert frequent[:3] == ("colour", "color", 2)
    assert frequent.example == (1, None, REFERENCES[1], SPOKEN[1])


def test_a_ranking_that_rests_on_the_normalizer_is_shown_up():
    explained = polywer.explain(REFERENCES, {"written": WRITTEN, "spoken": SPOKEN}, "en")
    (found,) = explained.rankings
    assert list(found.rates["standard"]) == ["spoken", "written"]
    assert (found.holds, found.swaps["basic"]) == (False, [("spoken", "written")])
    assert "basic: written passes spoken" in repr(explained)
    systems = {"written": WRITTEN, "perfect": REFERENCES, "twin": WRITTEN}
    assert polywer.explain(REFERENCES, systems, "en").rankings[0].holds


def test_systems_on_different_references_are_not_ranked():
    scorer = Scorer("en", "basic")
    explained = polywer.explain(polywer.Report([scorer.score("a", "a"), scorer.score("b", "b")]))
    assert not explained.rankings
    assert "different references" in explained.notes[0]


@needs_data
def test_the_earnings_ranking_does_not_hold():
    scorer = Scorer("en", metrics="wer")
    results = [
        scorer.score(*zip(*earnings(name)[:2], strict=True), system=name)
        for name in ("google", "microsoft")
    ]
    assert ranking(results).swaps["none"] == [("microsoft", "google")]


def test_normalize_takes_a_text_a_pair_a_file_or_standard_input(run, write, monkeypatch):
    assert run("normalize", "-l", "en", "$25") == (0, "twenty five dollars\n", "")
    assert run("normalize", "-l", "en", "he has 2", "He's two").out == "he has two\n" * 2
    write("ref.txt", "It's $5.", "", "Two")
    write("hyp.txt", "it is five dollars", "", "2")
    assert run("normalize", "-l", "en", "ref.txt").out == "it's five dollars\n\ntwo\n"
    assert run("normalize", "-l", "en", "ref.txt", "hyp.txt").out.endswith(
        "3 REF: two\n3 HYP: two\n"
    )
    side = run("normalize", "-l", "en", "ref.txt", "hyp.txt", "--side", "hypothesis")
    assert side.out == "it's five dollars\n\ntwo\n"
    for piped, expected in (
        ("$2\n", "two dollars\n"),
        ('{"text": "2", "pred_text": "Two"}', "HYP: two\n"),
    ):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        assert run("normalize", "-l", "en").out.endswith(expected)


@pytest.mark.parametrize("command", ["normalize", "explain"])
@pytest.mark.parametrize(
    "name",
    [
        "ref.text",
        "out/hyp",
        "my notes.txt",
        "refrence",
        "system_a",
        "../x y",
        "C:\\data\\ref",
        "结果.txt",
    ],
)
def test_a_mistyped_file_name_is_never_taken_for_a_text(run, write, command, name):
    write("reference/a.txt", "a")
    for arguments in [name], ["some words", name], ["reference", name]:
        ran = run(command, "-l", "en", *arguments)
        assert (ran.status, ran.out) == (2, "")
    assert run(command, "-l", "en", "--text", name).status == 0


def test_an_empty_file_is_an_error(run, write):
    ran = run("normalize", write("empty.txt"))
    assert ran.status == 2
    assert "no text" in ran.err


def test_a_phrase_that_resembles_a_file_is_a_text(run, write):
    write("reference.txt", "a")
    assert run("normalize", "-l", "en", "The reference").out == "the reference\n"


def test_a_bare_word_is_a_text_and_the_user_is_told(run):
    ran = run("normalize", "-l", "en", "Colour")
    assert ran.out == "color\n"
    assert "taken as a text" in ran.err


def test_explain_on_the_command_line(run, write):
    for name, lines in ("ref.txt", REFERENCES), ("spoken.txt", SPOKEN), ("written.txt", WRITTEN):
        write(name, *lines)
    whole = run("explain", "-l", "en", "ref.txt", "spoken.txt", "written.txt").out
    for expected in (
        "raw text",
        "+ numbers",
        "colour",
        "The ranking does not hold",
        "wer|en|standard",
    ):
        assert expected in whole
    one = json.loads(run("explain", "-l", "en", "ref.txt", "spoken.txt", "--id", "3", "--json").out)
    assert one["reference"]["scored"] == "we saw three dogs"
    assert run("explain", "-l", "en", "ref.txt", "spoken.txt", "--id", "9").status == 2
    assert "\x1b" not in run("explain", "-l", "en", "a \x1b[2J b", "a b").out


def test_a_result_is_explained_with_nothing_else():
    import numpy as np

    result = polywer.score(["a", "b"], ["a", "c"], "en")
    for more in {"hypothesis": np.array(["a", "c"])}, {"locale": "de"}, {"options": {}}:
        with pytest.raises(polywer.InputError, match="pass nothing else"):
            polywer.explain(result, **more)


def test_a_row_without_an_id_goes_by_its_number(run, write):
    write("rows.csv", "reference,hypothesis", "the first,the first", "it is $5,it is five dollars")
    ran = run("explain", "rows.csv", "-l", "en", "--id", "2")
    assert "it is five dollars" in ran.out

"""Other spellings, spans that may go unsaid, and breaks."""

import random

import pytest

import polywer
from polywer import Segment
from polywer.align import Split
from polywer.normalize.rules import BREAK
from polywer.plugin import Alike, AnyWords, Dictation, Joins, Pattern, Readings, Unspaced, Words
from polywer.values.joined import join
from tests.core.normalize.toys import chain_of, distance, errors, settled


def stretches(one, other, asked):
    def find(reference, start, end, hypothesis, other_start, other_end):
        asked.append((reference[start:end], hypothesis[other_start:other_end]))
        a, c = reference.find(one, start, end), hypothesis.find(other, other_start, other_end)
        if a >= 0 and c >= 0:
            yield a, a + len(one), c, c + len(other)

    return Alike(find, r"\p{Greek}")


def test_alike_is_asked_only_about_errors_that_readings_leave_and_that_hold_its_class():
    asked = []
    chain = chain_of(Words({"δ": Readings("δ", "d")}), stretches("beta", "βητα", asked))
    assert settled(chain, "d a x beta b y c", "δ a z βητα b w c")[1] == "d a z beta b w c"
    assert set(asked) == {("x beta", "z βητα")}


@pytest.mark.parametrize("spaced", [True, False])
def test_alike_may_match_a_part_of_a_word(spaced):
    chain = chain_of(stretches("beb", "βηβ", []), spaced=spaced)
    assert settled(chain, "a bebs c", "a βηβs c")[1] == "a bebs c"
    assert errors(chain, "a bebs c", "a βηβz c") == 1


def test_alike_with_two_classes_is_asked_only_about_runs_that_hold_both():
    asked = []

    def find(reference, start, end, hypothesis, other_start, other_end):
        asked.append((reference[start:end], hypothesis[other_start:other_end]))
        return []

    chain = chain_of(Alike(find, r"\p{Greek}", also_holding=r"\p{Latin}"))
    assert errors(chain, "α 0 b 0 c 0 γd", "β 0 β 0 e 0 1") == 4
    assert set(asked) == {("b", "β"), ("γd", "1")}


def test_a_stretch_outside_the_texts_is_an_error():
    with pytest.raises(IndexError, match="outside the texts"):
        errors(chain_of(Alike(lambda *_: [(0, 9, 0, 1)])), "a", "b")


GLOSS = Pattern(r"\((.*?)\)", lambda match: Readings("", match[1]), starts=r"\(")


@pytest.mark.parametrize("other", ["a b", "a x y b", "a (x y) b", "a (z) b"])
def test_an_empty_span_may_be_said_or_not_on_either_side(other):
    chain = chain_of(GLOSS)
    assert settled(chain, "a(x y) b", other) == ("a b", "a b")
    assert errors(chain, other, "a (x y) b") == 0


def test_an_empty_span_is_said_whole_once_and_at_its_place():
    chain = chain_of(GLOSS)
    assert errors(chain, "a (x y) b", "a x b") == errors(chain, "a (x) b", "a x x b") == 1
    assert errors(chain, "a (x) b c", "a b c x") == errors(chain, "a x x b", "a (x) b") == 1
    assert errors(chain, "(x)", "x") == errors(chain, "x", "(x)") == 0


def test_an_empty_span_may_stand_in_unspaced_text():
    chain = chain_of(GLOSS, Unspaced(r"\p{Han}"), spaced=False)
    assert settled(chain, "一二(abc)三", "一二 abc 三") == ("一二三", "一二三")
    assert errors(chain, "一二abc三", "一二(abc)三") == 0


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ("a b c", "a b c"),
        ("a x y b c", "a b c"),
        ("a x b b c", "a b c"),
        ("a x y z b c", "a z b c"),
        ("a x c", "a x c"),
        ("a x y c", "a y c"),
        ("a b x y c", "a b x y c"),
    ],
)
def test_any_words_drops_a_few_insertions_at_its_place(heard, expected):
    chain = chain_of(Words({"?": Readings("", AnyWords(2))}))
    assert settled(chain, "a ? b c", heard) == ("a b c", expected)


def test_any_words_counts_characters_and_excuses_no_hypothesis():
    rule = Words({"?": Readings("", AnyWords(2, 2))})
    assert errors(chain_of(rule, spaced=False), "a ? b", "a xxxxx b") == 1
    assert errors(chain_of(rule), "a x b", "a ? b") == 1


def test_no_rule_or_reading_reaches_across_a_break():
    chain = chain_of(
        Pattern(r"1\s2", "12"), Words({"X": Readings("x", "a b")}), Joins(lambda *_: True)
    )
    assert chain.normalize(f"1 2 1{BREAK}2") == "12 1 2"
    assert errors(chain, "a b c d", "X cd") == errors(chain, f"a b{BREAK}c d", "X cd") == 0
    assert errors(chain, f"a{BREAK}b", "X") == errors(chain, "cd", f"c{BREAK}d") == 2


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (Segment("care", start=1.5, end=2, speaker="A"), 0),
        (Segment("care"), 0),
        (Segment("care", start=20, end=21, speaker="A"), 2),
        (Segment("care", start=1, end=2, speaker="B"), 2),
    ],
)
def test_a_pause_or_a_new_speaker_is_a_break(second, expected):
    first = Segment("health", start=0, end=1, speaker="A")
    pair = join("id", [first, second], [Segment("healthcare")])
    assert polywer.Scorer("en", metrics="wer").score_pairs([pair]).primary.errors == expected


@pytest.mark.parametrize("spaced", [True, False])
@pytest.mark.parametrize(("length", "pairs"), [(8, 600), (900, 6)])
def test_every_kind_of_match_together_keeps_the_reference_and_adds_no_error(spaced, length, pairs):
    def number(word):
        if word.isdigit():
            return Readings(f"n {word} n", "o", True, value=word, digits=word)
        return Readings("", AnyWords(2)) if word == "?" else None

    def greek(reference, start, end, hypothesis, other_start, other_end):
        yield start, min(end, start + 3), other_start, min(other_end, other_start + 2)

    digits = dict.fromkeys("123456789", ("o",)) | {"0": ("z", "oo")}
    rules = [GLOSS, Words(number), Joins(lambda *_: True), Alike(greek, "[β]"), Dictation(digits)]
    chain, rng = chain_of(*rules, spaced=spaced), random.Random(length)
    split = Split.WORDS if spaced else Split.CHARACTERS_NO_SPACE
    pieces = [
        "o",
        "o",
        "o",
        "oo",
        "z",
        "a",
        "β",
        "aβ",
        "(a)",
        "o(z o)",
        "?",
        "10",
        "7",
        "305",
        BREAK,
    ]
    for _ in range(pairs):
        texts = [" ".join(rng.choices(pieces, k=rng.randint(0, length))) for _ in "ab"]
        left, right = settled(chain, *texts)
        assert left == chain.normalize(texts[0])
        assert distance(left, right, split) <= distance(left, chain.normalize(texts[1]), split)

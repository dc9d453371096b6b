import pytest

from polywer import Scorer, SettingsError


def score(metric, reference, hypothesis, locale="en", profile="standard", options=None):
    return Scorer(locale, profile, metric, options).score(reference, hypothesis).primary


def counts(*arguments, **settings):
    found = score(*arguments, **settings)
    return found.hits, found.substitutions, found.deletions, found.insertions


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted", "none"])
def test_each_mark_has_its_precision_recall_and_f1(profile):
    found = score(
        "punctuation", "Well, yes, I do. Do you?", "well yes, I do, do you?", "en", profile
    )
    figures = found.figures
    assert (found.rate, figures["recall"], figures["precision"]) == (2 / 4, 2 / 4, 2 / 3)
    assert [figures[f"{name}:,"] for name in ("recall", "precision", "f1")] == [0.5] * 3
    assert (figures["recall:."], figures["precision:."], figures["f1:?"]) == (0, None, 1)


@pytest.mark.parametrize(
    ("locale", "reference", "hypothesis", "expected"),
    [
        ("en", "Dr. Lee paid $1,500.50 today.", "doctor Lee paid $1500.50 today.", (1, 0, 0, 0)),
        ("en", "It ended in 2024. Yes.", "It ended in twenty twenty four. Yes.", (2, 0, 0, 0)),
        ("en", "we left early. then ate", "we left. then ate", (1, 0, 0, 0)),
        ("en", "we sat down. all of us", "we sat town. us", (1, 0, 0, 0)),
        ("en", "At 5 p.m., go.", "At 5 pm, go.", (2, 0, 0, 0)),
        ("en", "The U.S. army left the U.S.", "The US army left the US.", (1, 0, 0, 0)),
        ("en", "one cat. two dogs", "one. cat two dogs", (0, 0, 1, 1)),
        ("en", "I go. Um, so what?!", "I go... So what?", (2, 0, 0, 0)),
        ("zh", "你好，世界。好吗？", "你好,世界,好吗", (1, 1, 1, 0)),
        ("ja", "はい、そうです。", "はいそうです。", (1, 0, 1, 0)),
        ("es", "¿Vienes? Sí.", "Vienes? Sí,", (1, 1, 0, 0)),
        ("hi", "वह गया।", "वह गया.", (1, 0, 0, 0)),
    ],
)
def test_marks_are_compared_where_the_words_line_up(locale, reference, hypothesis, expected):
    assert counts("punctuation", reference, hypothesis, locale) == expected


def test_the_marks_can_be_chosen():
    options = {"punctuation.marks": "？"}
    assert counts("punctuation", "so, why?", "so why?", options=options) == (1, 0, 0, 0)
    with pytest.raises(SettingsError, match="the marks themselves"):
        score("punctuation", "a", "a", options={"punctuation.marks": "comma"})


def test_a_reference_without_marks_gives_no_rate():
    assert "no punctuation" in score("punctuation", "hello there", "Hello, there.").undefined


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted", "none"])
def test_case_is_judged_on_the_words_that_match(profile):
    texts = "We met Anna at NASA, late", "we met Hannah at Nasa late"
    assert counts("case", *texts, "en", profile) == (3, 2, 0, 0)


@pytest.mark.parametrize(
    ("locale", "reference", "hypothesis", "expected"),
    [
        ("en", "Take 25 now", "Take Twenty five now", (2, 0, 0, 0)),
        ("en", "the U.S. army", "the US army", (3, 0, 0, 0)),
        ("tr", "İzmir ve Isparta", "izmir ve ısparta", (1, 2, 0, 0)),
        ("zh", "我的iPhone和AI", "我的iphone和AI", (1, 1, 0, 0)),
    ],
)
def test_only_case_counts_as_wrong_case(locale, reference, hypothesis, expected):
    assert counts("case", reference, hypothesis, locale) == expected


def test_a_script_without_case_gives_no_rate():
    assert "letter case" in score("case", "你好", "你好", "zh").undefined
